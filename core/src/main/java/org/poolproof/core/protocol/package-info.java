/**
 * Every lifecycle decision of a pool. Not public API.
 *
 * <p>Two ideas carry the design. The first is the <em>slot</em>: one unit of the word's count. A thread takes a slot
 * before it makes a worker, and then either hands it to that worker or releases it.
 *
 * <p>The second is <em>write, then look</em>. Submitters change the queue and then read the word. Everyone who changes
 * the word in a way that could orphan a task (a shutdown, a release) then reads the queue. Of two threads that race, at
 * least one therefore sees the other's write, and that one answers for the task.
 *
 * <p>Memory may run out at any allocation. So nothing is allocated on the way from taking a task to running it, nor on
 * the way out of the pool, and what a start allocates is inside the {@code try} that gives its slot back.
 */
@NullMarked
package org.poolproof.core.protocol;

import org.jspecify.annotations.NullMarked;
