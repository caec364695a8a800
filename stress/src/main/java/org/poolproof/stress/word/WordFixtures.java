package org.poolproof.stress.word;

import org.poolproof.core.AtomicCtl;
import org.poolproof.core.Ctl;
import org.poolproof.core.RunState;

/** Makes words to race on, and reads them for an outcome. */
public final class WordFixtures {
    private WordFixtures() {}

    /** A RUNNING word with {@code count} slots taken. */
    public static AtomicCtl running(int count) {
        AtomicCtl ctl = new AtomicCtl();
        for (int i = 0; i < count; i++) {
            ctl.tryReserve(count, RunState.RUNNING);
        }
        return ctl;
    }

    /** A word in SHUTDOWN with no slot taken. */
    static AtomicCtl shutDown() {
        AtomicCtl ctl = new AtomicCtl();
        ctl.advanceRunState(RunState.SHUTDOWN);
        return ctl;
    }

    /** The state by name, even if the word is corrupt. */
    public static String stateOf(AtomicCtl ctl) {
        return switch (Ctl.runStateOf(ctl.get())) {
            case Ctl.RUNNING -> "RUNNING";
            case Ctl.SHUTDOWN -> "SHUTDOWN";
            case Ctl.STOP -> "STOP";
            case Ctl.TIDYING -> "TIDYING";
            case Ctl.TERMINATED -> "TERMINATED";
            default -> "no state";
        };
    }

    public static int countOf(AtomicCtl ctl) {
        return Ctl.workerCountOf(ctl.get());
    }
}
