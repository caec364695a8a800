package org.poolproof.explorer.search;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.code.Signal;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Inspector;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Restart;

/** The plain search: breadth first, a step at a time. It finds a shortest counterexample, and judges cycles. */
final class Search extends BreadthFirstSearch {
    /** Ends the sweep. */
    private static final class Refuted extends Signal {
        final transient SearchResult result;

        Refuted(SearchResult result) {
            this.result = result;
        }
    }

    private final Machine machine;
    private final long maxStates;
    private final @Nullable Corridor corridor;
    private @Nullable Move failedMove;
    private @Nullable Cycles livelock;
    private @Nullable Inquiry inquiry;
    private boolean outgrown;

    /** With a {@code corridor} it takes no step out of that, so that to find nothing is no pass. */
    Search(
            Space space,
            Tactics tactics,
            SearchLimits limits,
            BoundedSearch bounded,
            long maxStates,
            @Nullable Corridor corridor) {
        super(space, corridor == null ? tactics : tactics.onCores(1), limits, bounded);
        machine = space.machine;
        this.maxStates = maxStates;
        this.corridor = corridor;
    }

    /** Whether a limit ended it, and nothing else is in the way of a verdict. */
    boolean isOutgrown() {
        return outgrown;
    }

    /** Runs, and answers {@code questions} from its graph. With {@code onlyAsks} it ends once they are answered. */
    SearchResult answer(Questions questions, boolean onlyAsks) {
        Inquiry asking = new Inquiry(questions, onlyAsks, this);
        inquiry = asking;
        return asking.conclude(run(), maxStates);
    }

    SearchResult run() {
        try {
            sweep();
            return failedMove != null ? failedStep(failedMove) : afterSweep();
        } catch (Refuted refuted) {
            return refuted.result;
        } catch (LimitReached limit) {
            if (failedMove != null) {
                return failedStep(failedMove);
            }
            outgrown = judge.gap == null;
            String progress = limit.withProgress(transitions.depth(), space.size());
            return finding(List.of(), null, Objects.requireNonNullElse(judge.gap, progress));
        }
    }

    /** A step that fails is one longer than a state that does, so its level is finished first. */
    @Override
    void beforeLevel() {
        if (failedMove != null) {
            throw new Refuted(failedStep(failedMove));
        }
    }

    @Override
    void afterBatch(int expanded, boolean endsLevel) {
        if (endsLevel && inquiry != null) {
            inquiry.afterLevel();
        }
        if (space.size() > maxStates) {
            Components.forEach(transitions, expanded, this::judgeCycles);
            throw livelock != null && failedMove == null
                    ? new Refuted(endless(livelock))
                    : SearchLimits.tooManyStates();
        }
    }

    @Override
    IntConsumer expansion(Space cursor) {
        StateScan scan = new StateScan(judge, cursor);
        Standstill standstill = new Standstill();
        return state -> expand(state, cursor, scan, standstill);
    }

    private void expand(int state, Space cursor, StateScan scan, Standstill standstill) {
        cursor.moveTo(state);
        scan.beginState();
        standstill.clear();
        int ordinal = 0;
        for (int thread = 0; thread < cursor.current.threads; thread++) {
            for (Effect effect : cursor.effectsOf(thread)) {
                standstill.add(effect);
                scan.add(thread, cursor.bindings.objectOf, effect);
                if (effect.stop != null) {
                    cursor.requireOwner();
                    noteStop(effect.stop, new Move(state, ordinal));
                } else if (corridor == null || corridor.admits(cursor, thread, effect)) {
                    cursor.follow(thread, effect, transitions);
                } else {
                    transitions.addDeadEnd();
                }
                ordinal++;
            }
        }
        if (judge.hasForbiddenRace()) {
            cursor.requireOwner();
            Failure race = new Failure(
                    List.of(GeneralProperty.NO_DATA_RACE.label()),
                    "a data race: after these steps, nothing orders " + judge.races.first());
            throw new Refuted(violation(race, new Replay(space, transitions.pathTo(state))));
        }
        if (!standstill.mustMove) {
            cursor.requireOwner();
            try {
                judgeRest(state, standstill);
            } catch (Unsupported cause) {
                judge.noteGap(cause);
            }
        }
    }

    private void noteStop(RuntimeException stop, Move move) {
        transitions.addDeadEnd();
        if (stop instanceof Unsupported cause) {
            judge.noteGap(cause);
        } else if (failedMove == null) {
            failedMove = move;
        }
    }

    private void judgeRest(int state, Standstill standstill) {
        if (judge.mayRest(space.current.threadShapes(), standstill)) {
            return;
        }
        // Once more after the replay, when the tasks have their names.
        Replay replay = new Replay(space, transitions.pathTo(state));
        try {
            replay.inspector.judgeRest(
                    space.bindings.forInspection(), space.current.threadShapes(), standstill.timersPending);
        } catch (Failure failure) {
            throw new Refuted(violation(withWaits(failure, failure.text(), ": ", replay, Set.of()), replay));
        }
        throw new IllegalStateException("a state at rest is right when it is reached again");
    }

    private Failure withWaits(Failure failure, String sentence, String link, Replay replay, Set<String> moving) {
        List<String> waits = machine.subject().isProgram() ? replay.waits(moving) : List.of();
        return new Failure(failure.invariants(), sentence + (waits.isEmpty() ? "" : link + String.join("; ", waits)));
    }

    private SearchResult failedStep(Move last) {
        List<Move> moves = transitions.pathTo(last.state());
        moves.add(last);
        Replay replay = new Replay(space, moves);
        return violation(replay.failure(), replay);
    }

    private SearchResult afterSweep() {
        Components.forEach(transitions, space.size(), this::judgeCycles);
        if (livelock == null) {
            if (space.roundings() > 0
                    && !judge.outcomes.isEmpty()
                    && machine.subject().isProgram()) {
                machine.notes()
                        .add(
                                "Distances in time were rounded outwards, so an outcome that depends on one may not be possible.");
            }
            return finding(List.of(), null, judge.gap);
        }
        return endless(livelock);
    }

    private SearchResult endless(Cycles cycles) {
        List<Move> tour = cycles.tour();
        Replay replay = new Replay(space, transitions.pathTo(cycles.entry()));
        replay.add(tour);
        Failure failure = Objects.requireNonNull(faultOfCycle(replay.inspector));
        Set<String> moving =
                replay.latestLeg().stream().map(Trace.Step::thread).collect(Collectors.toCollection(TreeSet::new));
        String sentence = failure.text().replace("{threads}", String.join(" and ", moving)) + replay.repetition();
        return violation(withWaits(failure, sentence, ". Meanwhile ", replay, moving), replay);
    }

    private @Nullable Failure faultOfCycle(Inspector inspector) {
        try {
            inspector.judgeCycle(space.bindings.forInspection(), space.current.threadShapes());
            return null;
        } catch (Failure failure) {
            return failure;
        }
    }

    private void judgeCycles(int[] members) {
        space.moveTo(members[0]);
        List<String> reported = List.of();
        boolean matters = true;
        try {
            reported = judge.inspector.judgeCycle(space.bindings.forInspection(), space.current.threadShapes());
            matters = false;
        } catch (Failure failure) {
            // It is a livelock if it is fair.
        }
        if (!matters && judge.outcomes.containsAll(reported)) {
            return;
        }
        checkLimits((long) Cycles.BYTES_A_MEMBER * members.length);
        Cycles fair = fairPart(new Cycles(space, transitions, members));
        if (fair != null && matters) {
            livelock = livelock == null || fair.entry() < livelock.entry() ? fair : livelock;
        } else if (fair != null) {
            judge.outcomes.addAll(reported);
        }
    }

    @Nullable
    Cycles fairPart(Cycles cycles) {
        if (!machine.subject().isProgram()) {
            if (!cycles.isWeaklyFair() && cycles.dependsOnMergedLocks()) {
                throw machine.unmergeLocks();
            }
            return cycles.isWeaklyFair() ? cycles : null;
        }
        Cycles fair = cycles.stronglyFairPart();
        if (fair == null && (cycles.isWeaklyFair() || cycles.dependsOnMergedLocks())) {
            machine.notes()
                    .add(
                            "A waiting thread was taken to get its turn in the end, if it is free to again and again. Without that, a loop could starve it.");
        }
        return fair;
    }

    /** A counterexample that the real code may be unable to follow is none. */
    SearchResult violation(Failure failure, Replay replay) {
        for (Effect effect : replay.effects()) {
            if (effect.liberty != null) {
                throw machine.bodies().withdraw(effect.liberty);
            }
        }
        Restart finer = replay.dependsOnRounding() ? machine.clock().refine() : null;
        if (finer != null) {
            throw finer;
        }
        String doubt = replay.effects().stream()
                .map(effect -> effect.guess)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(replay.dependsOnRounding() ? "distances in time that it had to round" : null);
        if (doubt != null) {
            return finding(
                    List.of(),
                    null,
                    "it cannot follow a decision that depends on " + doubt + ". If that can go both ways, then "
                            + failure.text());
        }
        Trace trace = trace(failure, replay.steps());
        limits.watch.found(failure.invariants(), trace, replay::schedule);
        return finding(failure.invariants(), trace, null);
    }

    SearchResult finding(List<String> violated, @Nullable Trace trace, @Nullable String reason) {
        space.settle(transitions);
        return judge.result(transitions, violated, trace, reason);
    }

    static Trace trace(Failure failure, List<Trace.Step> steps) {
        return new Trace(failure.text() + ".", steps, null);
    }
}
