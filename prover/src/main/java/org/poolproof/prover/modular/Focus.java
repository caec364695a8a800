package org.poolproof.prover.modular;

import java.util.List;
import java.util.Locale;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.automaton.Event.Kind;

/** What one proof keeps track of, besides the word, the lock and the slots. */
@SuppressWarnings("ImmutableEnumChecker") // The list comes from List.of.
public enum Focus {
    /** Nothing more, and so the queue and the host may throw anywhere. */
    SLOTS(Invariant.COUNT_EXACT, Kind.START, Kind.RUN, Kind.TIME_OUT, Kind.HOOK),
    /** One chosen task. */
    TASK(Invariant.NEVER_STRANDED, Kind.OFFER, Kind.TAKE, Kind.RUN),
    /** The threads that wait for termination. */
    TIDYING(Invariant.TERMINATES, Kind.HOOK, Kind.WAKE_SUBMITTERS),
    /** One chosen worker. */
    WORKER(Invariant.TERMINATES, Kind.ASSIGN, Kind.RUN, Kind.INTERRUPT_CHOSEN),
    /** One chosen worker of a running pool, and whether the limits have fallen since it read them. */
    SURPLUS(Invariant.WITHIN_BOUND, Kind.READ_LIMITS, Kind.LOWER_LIMITS, Kind.WAIT),
    /** One chosen worker of a running pool that grows first. */
    GROWTH(Invariant.NEVER_STRANDED, Kind.OFFER, Kind.RUN, Kind.FINDS_FLAG, Kind.RAISE_MAXIMUM);

    /** What a debt that is left unpaid breaks. */
    final Invariant owed;

    /** What the protocol must do on some path, or the proof would be about nothing. */
    final List<Kind> milestones;

    Focus(Invariant owed, Kind... milestones) {
        this.owed = owed;
        this.milestones = List.of(milestones);
    }

    /** If not, the queue may be found empty or not at any time. */
    boolean followsQueue() {
        return this != SLOTS && this != SURPLUS;
    }

    boolean followsWorker() {
        return this == WORKER || isOfRunningPool();
    }

    boolean isOfRunningPool() {
        return this == SURPLUS || this == GROWTH;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
