package org.poolproof.checker.replay;

import java.util.List;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.schedule.Schedule;

/** A counterexample, for a person and for a debugger. */
record Violation(List<String> violated, Trace trace, Schedule schedule) {

    /** Whether it refutes a user's conjecture, which is named after its method. */
    boolean isOfAConjecture() {
        return violated.get(0).contains("#");
    }

    /** Whether the fault is a state that lasts, as opposed to an event, or a state that a conjecture objects to. */
    boolean lasts() {
        return needs(Schedule.Need.REST);
    }

    /** The reproducer's call that sees the threads rest or go round, and says so. */
    String threadsCall() {
        // A pool's own time-outs may end a rest that is long.
        return schedule.loops()
                ? "Stage.goesRound()"
                : "Stage.rests(" + (needs(Schedule.Need.TIMERS_PENDING) ? 200 : 1000) + ")";
    }

    /** The same as a further clause, which is empty unless the fault lasts. */
    String threadsClause() {
        return lasts() ? "\"; \" + " + threadsCall() : "\"\"";
    }

    boolean needs(Schedule.Need need) {
        return schedule.needs().contains(need);
    }
}
