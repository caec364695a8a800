/** The interpreter: runs one step of one thread, and says what it changed. */
@NullMarked
package org.poolproof.checker.explore.vm;

import org.jspecify.annotations.NullMarked;
