package org.poolproof.prover.symbolic;

import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;

/** Ends a method in any way but a return. */
final class AbruptEnd extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Ending ending;
    final String detail;
    final transient Instance exception;

    AbruptEnd(Ending ending, String detail) {
        this(ending, detail, Instance.NULL);
    }

    private AbruptEnd(Ending ending, String detail, Instance exception) {
        super(detail, null, false, false);
        this.ending = ending;
        this.detail = detail;
        this.exception = exception;
    }

    static AbruptEnd thrown(Instance exception) {
        return new AbruptEnd(Ending.THREW, MethodBody.simpleName(exception.type), exception);
    }

    /** An exception of {@code java.lang} that the JVM throws by itself. */
    static AbruptEnd thrown(String simpleName) {
        return thrown(new Instance("java/lang/" + simpleName));
    }

    static AbruptEnd unfollowed(String what, Site site) {
        return new AbruptEnd(Ending.UNFOLLOWED, "cannot follow " + what + " at " + site.where());
    }
}
