/** Has Z3 decide formulas. */
@NullMarked
package org.poolproof.prover.smt;

import org.jspecify.annotations.NullMarked;
