/**
 * The ctl word: a run state and a worker count in one int, and the atomic transitions between words. The layout and
 * the states are the design of Doug Lea and the JSR 166 expert group.
 */
@NullMarked
package org.poolproof.core;

import org.jspecify.annotations.NullMarked;
