/** Checks and their traces as plain text. */
@NullMarked
package org.poolproof.checks.text;

import org.jspecify.annotations.NullMarked;
