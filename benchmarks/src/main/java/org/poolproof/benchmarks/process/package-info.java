/** Runs a whole process, and times it. */
@NullMarked
package org.poolproof.benchmarks.process;

import org.jspecify.annotations.NullMarked;
