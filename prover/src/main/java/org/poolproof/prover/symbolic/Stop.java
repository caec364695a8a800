package org.poolproof.prover.symbolic;

import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;

/** Ends a method in any way but a return. */
final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Route.Ending ending;
    final String detail;
    final transient Instance exception;

    Stop(Route.Ending ending, String detail) {
        this(ending, detail, Instance.NULL);
    }

    private Stop(Route.Ending ending, String detail, Instance exception) {
        super(detail, null, false, false);
        this.ending = ending;
        this.detail = detail;
        this.exception = exception;
    }

    static Stop thrown(Instance exception) {
        return new Stop(Route.Ending.THREW, MethodBody.simpleName(exception.type), exception);
    }

    /** An exception of {@code java.lang} that the JVM throws by itself. */
    static Stop thrown(String simpleName) {
        return thrown(new Instance("java/lang/" + simpleName));
    }

    static Stop unfollowed(String what, Site site) {
        return new Stop(Route.Ending.UNFOLLOWED, "cannot follow " + what + " at " + site.where());
    }
}
