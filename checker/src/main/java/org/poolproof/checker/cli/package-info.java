/** The {@code poolproof} command. */
@NullMarked
package org.poolproof.checker.cli;

import org.jspecify.annotations.NullMarked;
