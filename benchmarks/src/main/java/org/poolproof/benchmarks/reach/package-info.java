/** How far and how fast the explorer searches, beside an earlier release, Spin and Lincheck. */
@NullMarked
package org.poolproof.benchmarks.reach;

import org.jspecify.annotations.NullMarked;
