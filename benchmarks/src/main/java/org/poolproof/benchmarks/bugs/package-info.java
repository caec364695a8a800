/** Classic concurrency bugs, each with a fixed twin, and the command that sets the explorer and Lincheck on them. */
@NullMarked
package org.poolproof.benchmarks.bugs;

import org.jspecify.annotations.NullMarked;
