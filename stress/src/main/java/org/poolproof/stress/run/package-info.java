/** Runs races in forked JVMs, within a budget. */
@NullMarked
package org.poolproof.stress.run;

import org.jspecify.annotations.NullMarked;
