/** Races on the segmented queue. */
@NullMarked
package org.poolproof.stress.queue;

import org.jspecify.annotations.NullMarked;
