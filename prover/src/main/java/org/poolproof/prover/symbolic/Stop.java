package org.poolproof.prover.symbolic;

import org.poolproof.prover.bytecode.MethodBody;

/** Ends a route in any way but a return. */
final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Route.Ending ending;
    final String detail;

    Stop(Route.Ending ending, String detail) {
        super(detail, null, false, false);
        this.ending = ending;
        this.detail = detail;
    }

    static Stop thrown(String type) {
        return new Stop(Route.Ending.THREW, MethodBody.simpleName(type));
    }

    static Stop unfollowed(String what, MethodBody.Site site) {
        return new Stop(Route.Ending.UNFOLLOWED, "cannot follow " + what + " at " + site.where());
    }
}
