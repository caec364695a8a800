package org.poolproof.stress.word;

import org.poolproof.core.AtomicCtl;
import org.poolproof.core.Ctl;
import org.poolproof.core.RunState;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Sample;
import org.poolproof.stress.rig.Scope;

/** A sample of a race on the word. It makes the word, and reads it for an outcome. */
@RaceSpec(scope = Scope.PART)
public abstract class WordSample extends Sample {
    /** A RUNNING word with {@code count} slots taken. */
    protected static AtomicCtl running(int count) {
        AtomicCtl ctl = new AtomicCtl();
        for (int i = 0; i < count; i++) {
            ctl.tryReserve(count, RunState.RUNNING);
        }
        return ctl;
    }

    /** A word in SHUTDOWN with no slot taken. */
    protected static AtomicCtl shutDown() {
        AtomicCtl ctl = new AtomicCtl();
        ctl.advanceRunState(RunState.SHUTDOWN);
        return ctl;
    }

    /** The state by name, even if the word is corrupt. */
    protected static String stateOf(AtomicCtl ctl) {
        return switch (Ctl.runStateOf(ctl.get())) {
            case Ctl.RUNNING -> "RUNNING";
            case Ctl.SHUTDOWN -> "SHUTDOWN";
            case Ctl.STOP -> "STOP";
            case Ctl.TIDYING -> "TIDYING";
            case Ctl.TERMINATED -> "TERMINATED";
            default -> "no state";
        };
    }

    protected static int countOf(AtomicCtl ctl) {
        return Ctl.workerCountOf(ctl.get());
    }

    protected static String stateAndCountOf(AtomicCtl ctl) {
        return stateOf(ctl) + ", " + countOf(ctl);
    }
}
