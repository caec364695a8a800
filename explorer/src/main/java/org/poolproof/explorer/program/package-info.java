/** Explores a user's method or jcstress test, and gives the result as a check. */
@NullMarked
package org.poolproof.explorer.program;

import org.jspecify.annotations.NullMarked;
