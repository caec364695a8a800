/** Proves the invariants for any number of threads, by looking at one thread among unknown others. */
@NullMarked
package org.poolproof.prover.modular;

import org.jspecify.annotations.NullMarked;
