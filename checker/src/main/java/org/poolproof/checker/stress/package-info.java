/** The stress layer: jcstress races, run in child JVMs and judged by the gate. */
@NullMarked
package org.poolproof.checker.stress;

import org.jspecify.annotations.NullMarked;
