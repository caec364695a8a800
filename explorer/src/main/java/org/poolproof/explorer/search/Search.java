package org.poolproof.explorer.search;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Inspector;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Restart;

/** The plain search: breadth first, a step at a time. It finds a shortest counterexample, and judges cycles. */
final class Search {
    private final Machine machine;
    private final Space space;
    private final SearchLimits limits;
    private final BugHunt hunt;
    private final long maxStates;
    private final @Nullable Corridor corridor;
    private final StateJudge judge;
    private final Transitions transitions = new Transitions();
    private final Standstill standstill = new Standstill();
    private final Crew crew;
    private @Nullable Move failedMove;
    private @Nullable Unsupported unsupported;
    private @Nullable Cycles livelock;
    private @Nullable Inquiry inquiry;
    private boolean outgrown;

    /** With a {@code corridor} it takes no step out of that, so that to find nothing is no pass. */
    Search(
            Machine machine,
            Exploration exploration,
            SearchLimits limits,
            Space space,
            BugHunt hunt,
            long maxStates,
            @Nullable Corridor corridor) {
        this.machine = machine;
        this.limits = limits;
        this.space = space;
        this.hunt = hunt;
        this.maxStates = maxStates;
        this.corridor = corridor;
        judge = new StateJudge(machine, space, null);
        crew = new Crew(
                space,
                corridor == null ? exploration.tactics() : exploration.tactics().onCores(1),
                this::routineVisits);
    }

    /** The data races that it has met. */
    Set<String> races() {
        return judge.races.found();
    }

    /** Whether a limit ended it, and nothing else is in the way of a verdict. */
    boolean isOutgrown() {
        return outgrown;
    }

    /** Runs, and answers {@code questions} from its graph. With {@code onlyAsks} it ends once they are answered. */
    SearchResult answer(Questions questions, boolean onlyAsks) {
        Inquiry asking = new Inquiry(new ViewGraph(questions, machine, space), onlyAsks, this, space, transitions);
        inquiry = asking;
        return asking.conclude(run(), maxStates);
    }

    SearchResult run() {
        try {
            SearchResult violation = sweep();
            return violation != null ? violation : afterSweep();
        } catch (LimitReached limit) {
            if (failedMove != null) {
                return failedStep(failedMove);
            }
            outgrown = unsupported == null;
            String progress = progress(limit, Math.max(0, transitions.depth()), space.size());
            return finding(List.of(), null, unsupported == null ? progress : cannotFollow(unsupported));
        }
    }

    static String progress(LimitReached limit, int steps, int states) {
        return String.format(
                Locale.ROOT, "%s; no violation within %d steps, after %,d states", limit.why(), steps, states);
    }

    /** Expands every state. A step that fails is one longer than a state that does, so its level is finished first. */
    private @Nullable SearchResult sweep() {
        int levelEnd = 0;
        for (int state = 0; state < space.size(); state++) {
            if (state == levelEnd) {
                if (failedMove != null) {
                    break;
                }
                transitions.beginLevel(state);
                levelEnd = space.size();
            }
            boolean checks = state % SearchLimits.STATES_BETWEEN_CHECKS == 0;
            if (checks) {
                checkLimits(0);
                hunt.keepUpWith(state);
            }
            SearchResult violation = crew.expand(state, levelEnd, transitions) ? null : visit(state);
            if (violation != null) {
                return violation;
            }
            if (state + 1 == levelEnd || checks) {
                space.settle(transitions);
                if (state + 1 == levelEnd && inquiry != null) {
                    inquiry.afterLevel();
                }
                if (space.size() > maxStates) {
                    Components.forEach(transitions, state + 1, this::judgeCycles);
                    if (livelock != null && failedMove == null) {
                        return endless(livelock);
                    }
                    throw SearchLimits.tooManyStates();
                }
            }
        }
        return failedMove == null ? null : failedStep(failedMove);
    }

    /** Does for a cursor of the crew what {@link #visit} does for a state that has nothing to judge or to note. */
    private IntConsumer routineVisits(Space cursor) {
        Races races = judge.races.forCursor(cursor);
        return state -> {
            cursor.moveTo(state);
            races.beginState();
            boolean mustMove = false;
            for (int thread = 0; thread < cursor.current.threads; thread++) {
                Effect[] effects = cursor.effectsOf(thread);
                mustMove |= Standstill.compels(effects);
                for (Effect effect : effects) {
                    if (effect.touch != null) {
                        races.add(thread, cursor.bindings.objectOf, effect.touch);
                    }
                    if (effect.stop != null
                            || (!effect.outcomes.isEmpty() && !judge.outcomes.containsAll(effect.outcomes))) {
                        throw Deferred.INSTANCE;
                    }
                    cursor.follow(thread, effect, transitions);
                }
            }
            if (!mustMove) {
                throw Deferred.INSTANCE;
            }
        };
    }

    private @Nullable SearchResult visit(int state) {
        space.moveTo(state);
        transitions.beginState();
        judge.races.beginState();
        standstill.clear();
        int ordinal = 0;
        for (int thread = 0; thread < space.current.threads; thread++) {
            for (Effect effect : space.effectsOf(thread)) {
                standstill.add(effect);
                if (effect.touch != null) {
                    judge.races.add(thread, space.bindings.objectOf, effect.touch);
                }
                if (!effect.outcomes.isEmpty()) {
                    judge.outcomes.addAll(effect.outcomes);
                }
                if (effect.stop != null) {
                    noteStop(effect.stop, new Move(state, ordinal));
                } else if (corridor == null || corridor.admits(space, thread, effect)) {
                    space.follow(thread, effect, transitions);
                } else {
                    transitions.addDeadEnd();
                }
                ordinal++;
            }
        }
        if (judge.hasForbiddenRace()) {
            return violation(judge.races.asFailure(), replay(transitions.pathTo(state)));
        }
        try {
            return standstill.mustMove ? null : judgeRest(state);
        } catch (Unsupported e) {
            unsupported = Objects.requireNonNullElse(unsupported, e);
            return null;
        }
    }

    private void noteStop(RuntimeException stop, Move move) {
        transitions.addDeadEnd();
        if (stop instanceof Unsupported cause) {
            unsupported = Objects.requireNonNullElse(unsupported, cause);
        } else if (failedMove == null) {
            failedMove = move;
        }
    }

    private @Nullable SearchResult judgeRest(int state) {
        boolean timersPending = standstill.timersPending;
        if (judge.mayRest(space.current.threadShapes(), timersPending, standstill.reliedOn)) {
            return null;
        }
        // Once more after the replay, when the tasks have their names.
        Replay replay = replay(transitions.pathTo(state));
        try {
            replay.inspector.judgeRest(space.bindings.forInspection(), space.current.threadShapes(), timersPending);
        } catch (Failure failure) {
            return violation(withWaits(failure, failure.sentence(), ": ", replay, Set.of()), replay);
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
        Replay replay = replay(moves);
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
            return finding(List.of(), null, unsupported == null ? null : cannotFollow(unsupported));
        }
        return endless(livelock);
    }

    private SearchResult endless(Cycles cycles) {
        List<Move> tour = cycles.tour();
        Replay replay = replay(transitions.pathTo(cycles.entry()));
        replay.add(tour);
        Failure failure = Objects.requireNonNull(faultOfCycle(replay.inspector));
        Set<String> moving =
                replay.latestLeg().stream().map(Trace.Step::thread).collect(Collectors.toCollection(TreeSet::new));
        String sentence = failure.sentence().replace("{threads}", String.join(" and ", moving)) + replay.repetition();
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

    void checkLimits(long extraBytes) {
        limits.check(space, transitions, crew.bytes() + hunt.bytes() + extraBytes);
    }

    Replay replay(List<Move> moves) {
        return new Replay(machine, space, moves);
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
                            + failure.sentence());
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
        return new Trace(failure.sentence() + ".", steps, null);
    }

    static String cannotFollow(Unsupported unsupported) {
        return "it cannot follow " + unsupported.what();
    }
}
