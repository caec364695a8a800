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

    boolean needs(Schedule.Need need) {
        return schedule.needs().contains(need);
    }
}
