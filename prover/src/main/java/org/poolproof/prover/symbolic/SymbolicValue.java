package org.poolproof.prover.symbolic;

import org.objectweb.asm.tree.analysis.Value;

/** A value on one path of a symbolic run: a number that may depend on the inputs, or a known object. */
public sealed interface SymbolicValue extends Value permits Term, Instance {}
