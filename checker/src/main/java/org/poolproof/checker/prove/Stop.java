package org.poolproof.checker.prove;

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
        return new Stop(Route.Ending.THREW, Code.simpleName(type));
    }

    static Stop unfollowed(String what, Code.Site site) {
        return new Stop(Route.Ending.UNFOLLOWED, "cannot follow " + what + " at " + site.where());
    }
}
