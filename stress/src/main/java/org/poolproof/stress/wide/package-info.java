/** Races with three or four actors, which need as many processors. */
@NullMarked
package org.poolproof.stress.wide;

import org.jspecify.annotations.NullMarked;
