/** Runs bytecode on unknown ints and longs, one path at a time. */
@NullMarked
package org.poolproof.prover.symbolic;

import org.jspecify.annotations.NullMarked;
