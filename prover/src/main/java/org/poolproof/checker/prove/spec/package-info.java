/** What users' laws import. */
@NullMarked
package org.poolproof.checker.prove.spec;

import org.jspecify.annotations.NullMarked;
