package org.poolproof.prover;

import static org.poolproof.checks.result.Invariant.WORD_LAYOUT;

import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.word.Obligations;

/** The invariants that are proved by induction, each with exactly what is claimed and what that rests on. */
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
enum Theorem {
    FORWARD_ONLY(
            Invariant.FORWARD_ONLY,
            List.of(WORD_LAYOUT),
            "Proved: every write keeps the state, or moves it along an edge of the diagram.",
            "Not proved: that the queue is empty on the edge from SHUTDOWN to TIDYING."),
    WITHIN_BOUND(
            Invariant.WITHIN_BOUND,
            List.of(
                    WORD_LAYOUT,
                    Invariant.COUNT_EXACT,
                    Invariant.FORWARD_ONLY,
                    Invariant.KEEPS_CORE,
                    Invariant.TERMINATED_ONCE),
            "Proved: only tryReserve raises the count, by one, and never past the bound it is given or CAPACITY.",
            "Not proved: that the protocol gives it the right bound, and that the surplus leaves after a shrink."),
    COUNT_EXACT(
            Invariant.COUNT_EXACT,
            List.of(WORD_LAYOUT, Invariant.TERMINATED_ONCE),
            "Proved: on every path, an activation holds 0 or 1 slot, hands it to the thread it starts, releases only"
                    + " one that it holds, and ends with none. So the count equals the slots that are held."),
    KEEPS_CORE(
            Invariant.KEEPS_CORE,
            List.of(WORD_LAYOUT, Invariant.COUNT_EXACT, Invariant.TERMINATED_ONCE),
            "Proved: while the pool is RUNNING with core time-out off, a worker that has made a timed wait gives up its"
                    + " slot only by tryRetire, which leaves a count of at least a core size that the worker read.",
            "Assumed: the core size is at most the maximum.",
            "Not proved: that the size it read is still current, if a resize races with it."),
    TERMINATED_ONCE(
            Invariant.TERMINATED_ONCE,
            List.of(WORD_LAYOUT, Invariant.FORWARD_ONLY, Invariant.COUNT_EXACT),
            "Proved: TIDYING is entered at most once, at count 0, which it keeps. Only the thread that entered it runs"
                    + " the hook, exactly once, and then enters TERMINATED.",
            "Not proved: that TIDYING is ever entered.");

    static final String ON_THE_WORD =
            "Assumed: each operation of AtomicInteger is atomic, and nothing outside core reaches the word by reflection.";

    private static final List<String> ON_PATHS = List.of(
            "Assumed: a thread from the factory runs its body once if its start returns, and never if its start throws."
                    + " Nobody else starts it once the factory has returned it, and the factory does not run the body"
                    + " on its caller's thread.",
            "Assumed: in core, only calls and throw statements throw: there is no OutOfMemoryError, StackOverflowError,"
                    + " null dereference or bad index. Locks, atomics and Thread.getState do not throw. Every call of"
                    + " Host, the queue, Thread.start or Thread.interrupt may.");

    final Invariant invariant;
    private final List<Invariant> restsOn;
    private final List<String> claim;

    Theorem(Invariant invariant, List<Invariant> restsOn, String... claim) {
        this.invariant = invariant;
        this.restsOn = restsOn;
        this.claim = List.of(claim);
    }

    /** Whether it needs the paths of the protocol as well as the writes to the word. */
    boolean needsPaths() {
        return this != FORWARD_ONLY && this != WITHIN_BOUND;
    }

    List<String> notes() {
        return Stream.of(claim, List.of(ON_THE_WORD), needsPaths() ? ON_PATHS : List.<String>of())
                .flatMap(List::stream)
                .toList();
    }

    /** What the obligations of its lemmas say of this theorem. A refuted hypothesis leaves it open, not refuted. */
    Obligations conclude(Obligations lemmas) {
        return lemmas.about(
                invariant.label(), restsOn.stream().map(Invariant::label).toList());
    }
}
