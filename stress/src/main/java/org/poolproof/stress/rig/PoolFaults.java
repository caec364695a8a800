package org.poolproof.stress.rig;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Outcome;
import org.poolproof.checks.ledger.TaskLedger;

/** The forbidden outcomes that every whole-pool race shares. {@link Rig} looks for all of them in each sample. */
@Outcome(
        id = PoolFaults.STRANDED_FOR_GOOD,
        expect = FORBIDDEN,
        desc = "never-stranded, terminates: an accepted task never runs, and the pool never terminates.")
@Outcome(
        id = PoolFaults.STRANDED,
        expect = FORBIDDEN,
        desc = "never-stranded: the pool is running, yet no worker comes for an accepted task.")
@Outcome(
        id = PoolFaults.NEVER_TERMINATES,
        expect = FORBIDDEN,
        desc = "terminates: the pool was shut down and has nothing left to run, yet it never terminates.")
@Outcome(
        id = PoolFaults.LOST,
        expect = FORBIDDEN,
        desc = "one-fate: the pool terminated, and left an accepted task with no fate that its submitter can see.")
@Outcome(
        id = PoolFaults.TWO_FATES,
        expect = FORBIDDEN,
        desc = "one-fate: a task ran twice, or was more than one of run, rejected and handed back.")
@Outcome(
        id = PoolFaults.ACCEPTED_LATE,
        expect = FORBIDDEN,
        desc = "closed-after-shutdown: a submission began after a shutdown call had returned, and was accepted.")
@Outcome(
        id = PoolFaults.INTERRUPTED,
        expect = FORBIDDEN,
        desc = "interrupts-right: a running task was interrupted, though nobody called shutdownNow.")
@Outcome(
        id = PoolFaults.NOT_INTERRUPTED,
        expect = FORBIDDEN,
        desc = "interrupts-right: a task was still running after shutdownNow, and was never interrupted.")
@Outcome(
        id = PoolFaults.TERMINATED_EARLY,
        expect = FORBIDDEN,
        desc = "terminated-once: the pool terminated while a task was running.")
@Outcome(
        id = PoolFaults.HOOK_NOT_ONCE,
        expect = FORBIDDEN,
        desc = "terminated-once: the pool terminated, and its hook did not run exactly once.")
@Outcome(
        id = PoolFaults.CUT_SHORT,
        expect = ACCEPTABLE_INTERESTING,
        desc = "Not judged: an earlier sample hung, so this one was not waited for.")
public final class PoolFaults {
    static final String CUT_SHORT = "cut short after a hang";
    static final String STRANDED_FOR_GOOD = "task stranded, pool never terminates";
    static final String STRANDED = "task stranded";
    static final String NEVER_TERMINATES = "pool never terminates";
    static final String LOST = "task lost";
    static final String TWO_FATES = "task has two fates";
    static final String ACCEPTED_LATE = "accepted after shutdown";
    static final String INTERRUPTED = "task interrupted";
    static final String NOT_INTERRUPTED = "task not interrupted";
    static final String TERMINATED_EARLY = "terminated under a running task";
    static final String HOOK_NOT_ONCE = "hook did not run once";

    private PoolFaults() {}

    static String of(TaskLedger.Breach breach) {
        return switch (breach) {
            case LOST -> LOST;
            case TWO_FATES -> TWO_FATES;
            case ACCEPTED_LATE -> ACCEPTED_LATE;
            case INTERRUPTED -> INTERRUPTED;
            case TERMINATED_EARLY -> TERMINATED_EARLY;
            case HOOK_NOT_ONCE -> HOOK_NOT_ONCE;
        };
    }
}
