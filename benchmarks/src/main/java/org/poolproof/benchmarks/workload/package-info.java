/** The JMH benchmarks, and the pools that they run on. */
@NullMarked
package org.poolproof.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
