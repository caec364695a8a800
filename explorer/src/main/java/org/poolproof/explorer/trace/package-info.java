/** Puts the steps of a counterexample into words. */
@NullMarked
package org.poolproof.explorer.trace;

import org.jspecify.annotations.NullMarked;
