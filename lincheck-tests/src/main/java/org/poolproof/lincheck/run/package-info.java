/** Runs the checks in child JVMs, since Lincheck instruments the whole of the JVM that it is in. */
@NullMarked
package org.poolproof.lincheck.run;

import org.jspecify.annotations.NullMarked;
