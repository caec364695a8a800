/** The pools' default work queue. The module does not export it: users meet it as a {@code BlockingQueue}. */
@NullMarked
package org.poolproof.executor.queue;

import org.jspecify.annotations.NullMarked;
