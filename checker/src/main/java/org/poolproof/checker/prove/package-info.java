/** Proofs about core's bytecode, for every word and any number of threads. docs/prover.md gives the argument. */
@NullMarked
package org.poolproof.checker.prove;

import org.jspecify.annotations.NullMarked;
