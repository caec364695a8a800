package org.poolproof.lincheck.harness;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The thread that plays the script of a race: it sets the pool up, starts the racers and judges the end. It is never
 * preempted, so Lincheck spends its switches on the racers and the workers.
 */
public final class Director {
    private static Race.@Nullable Script playing;

    /** Lincheck takes an object for thread-local, and never switches in it, until it is reachable from this one. */
    @SuppressWarnings("UnusedVariable")
    private @Nullable Harness shared;

    static void cast(Race.Script script) {
        playing = script;
    }

    /** The one operation of Lincheck's scenario. Lincheck applies no guarantee to an operation itself. */
    public void play() {
        direct();
    }

    private void direct() {
        RaceLedger ledger = RaceLedger.open();
        try {
            Harness harness = new Harness(ledger);
            shared = harness;
            requireNonNull(playing).play(harness);
            harness.finishSharedPool();
            ledger.playedOut();
        } catch (Exception | AssertionError | LinkageError thrown) {
            ledger.surprised(thrown);
        }
    }
}
