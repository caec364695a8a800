package org.poolproof.prover.word;

import java.util.List;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.SymbolicPath.Access;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;

/** A write to the word, as the access at {@code position} on a path through {@code entry}. */
record WordWrite(MethodBody entry, SymbolicPath path, int position) {
    Access access() {
        return path.accesses().get(position);
    }

    List<Access> upToHere() {
        return path.accesses().subList(0, position + 1);
    }

    /** The shortest counterexample is the clearest, and an exact one is sure to be confirmed. */
    int rank() {
        return 2 * position + (path.marks().contains(Mark.APPROXIMATE) ? 1 : 0);
    }
}
