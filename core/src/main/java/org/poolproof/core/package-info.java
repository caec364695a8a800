/** The ctl word: a run state and a worker count in one int, and the atomic transitions between words. */
@NullMarked
package org.poolproof.core;

import org.jspecify.annotations.NullMarked;
