/** Races on the atomic ctl word. */
@NullMarked
package org.poolproof.stress.word;

import org.jspecify.annotations.NullMarked;
