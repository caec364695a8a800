package org.poolproof.explorer.schedule;

import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.schedule.Schedule.Verb;

/** A call of the JDK's with a time limit. A debugger can change that limit, where it cannot change the clock. */
final class TimedCall {

    /** The index of the method's entry on the thread's track. */
    final int entry;

    boolean expires;

    /** Whether the thread has to be held inside it, or looks at the clock there. */
    boolean lingers;

    private final Track track;
    private final Verb hurries;

    /** {@code hurries} is what makes it expire soon. */
    TimedCall(Track track, int entry, Verb hurries) {
        this.track = track;
        this.entry = entry;
        this.hurries = hurries;
    }

    void change() {
        if (expires || lingers) {
            track.onLeaving(entry, expires ? hurries : Verb.LENGTHEN_WAIT, 0);
        }
    }

    static boolean isOne(GuestMethod method) {
        if (method.owner().origin() != GuestClass.Origin.JDK || !method.hasCode()) {
            return false;
        }
        String name = method.name();
        return method.descriptor().contains("JLjava/util/concurrent/TimeUnit;)")
                ? name.matches(
                        "await|awaitTermination|get|poll(First|Last)?|offer(First|Last)?|try\\w+|exchange|awaitQuiescence")
                : name.matches("awaitNanos|parkNanos")
                        || method.owner()
                                .name()
                                .concat(method.signature())
                                .matches("java/lang/Thread(join|sleep)\\(J\\)V");
    }
}
