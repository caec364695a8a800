/** The classes under proof, as methods and instructions. */
@NullMarked
package org.poolproof.prover.bytecode;

import org.jspecify.annotations.NullMarked;
