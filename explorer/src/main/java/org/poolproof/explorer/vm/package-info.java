/** The interpreter: runs one step of one thread, and says what it changed. */
@NullMarked
package org.poolproof.explorer.vm;

import org.jspecify.annotations.NullMarked;
