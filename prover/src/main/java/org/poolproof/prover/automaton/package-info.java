/** Reads core's bytecode into an automaton: what one thread can do next, and what it must find in order to do it. */
@NullMarked
package org.poolproof.prover.automaton;

import org.jspecify.annotations.NullMarked;
