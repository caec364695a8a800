/** A counterexample as the places at which a debugger has to hold each thread of a real JVM. */
@NullMarked
package org.poolproof.explorer.schedule;

import org.jspecify.annotations.NullMarked;
