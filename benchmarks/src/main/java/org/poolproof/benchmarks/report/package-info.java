/** The command that runs the benchmarks in pairs and prints their ratios against the targets. */
@NullMarked
package org.poolproof.benchmarks.report;

import org.jspecify.annotations.NullMarked;
