package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Inspector;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Restart;
import org.poolproof.explorer.vm.Subject;

/** One breadth-first search, under one set of assumptions. A {@code Restart} passes through it. */
final class Search {
    private static final int STATES_BETWEEN_REPORTS = 64;
    private static final int MAX_TRANSITIONS = Integer.MAX_VALUE - (1 << 24);
    private static final int MAX_THREAD_SHAPES = 1 << 20;
    private static final String RELIED_ON =
            "Time-outs were relied on: in some runs nothing else can happen until the wait at %s expires.";

    private final Machine machine;
    private final Exploration exploration;
    private final Watch watch;
    private final Space space;
    private final Inspector inspector;
    private final Transitions transitions = new Transitions();
    private final Set<String> outcomes = new TreeSet<>();
    private final Races races = new Races();
    private final BitSet heapsConjectured = new BitSet();
    private @Nullable Move failedMove;
    private @Nullable Unsupported unsupported;
    private @Nullable Cycles livelock;

    Search(Machine machine, Exploration exploration, Watch watch) {
        this.machine = machine;
        this.exploration = exploration;
        this.watch = watch;
        space = new Space(machine);
        inspector = new Inspector(machine, Listener.NONE);
    }

    /** The data races that it has met. */
    Set<String> races() {
        return races.found();
    }

    int states() {
        return space.size();
    }

    SearchResult run(Scout scout) {
        try {
            scout.walk(space, this::checkLimits);
            space.forgetDistances();
            outcomes.addAll(space.firstOutcomes);
            SearchResult violation = sweep();
            return violation != null ? violation : afterSweep();
        } catch (LimitReached limit) {
            if (failedMove != null) {
                return failedStep(failedMove);
            }
            String progress = String.format(
                    Locale.ROOT,
                    "%s; no violation within %d steps, after %,d states",
                    limit.why(),
                    Math.max(0, transitions.depth()),
                    space.size());
            return finding(List.of(), null, unsupported == null ? progress : cannotFollow(unsupported));
        }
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
            if (state % STATES_BETWEEN_REPORTS == 0) {
                checkLimits();
            }
            SearchResult violation = visit(state);
            if (violation != null) {
                return violation;
            }
            if (state + 1 == levelEnd) {
                space.settle(transitions);
            }
            if (space.size() > exploration.maxStates()) {
                space.settle(transitions);
                Components.forEach(transitions, state + 1, this::judgeCycles);
                if (livelock != null && failedMove == null) {
                    return endless(livelock);
                }
                throw new LimitReached("it reached the limit of --max-states");
            }
        }
        return failedMove == null ? null : failedStep(failedMove);
    }

    private @Nullable SearchResult visit(int state) {
        space.moveTo(state);
        transitions.beginState();
        races.beginState();
        boolean mustMove = false;
        boolean timersPending = false;
        String reliedOn = null;
        int ordinal = 0;
        for (int thread = 0; thread < space.current.threads; thread++) {
            for (Effect effect : space.effectsOf(thread)) {
                mustMove |= !effect.optional && effect.reliedOn == null;
                reliedOn = effect.optional || effect.reliedOn == null ? reliedOn : effect.reliedOn;
                timersPending |= effect.timeOut;
                if (effect.touch != null) {
                    races.add(thread, space.bindings.objectOf[effect.touch.binding()], effect.touch);
                }
                if (!effect.outcomes.isEmpty()) {
                    outcomes.addAll(effect.outcomes);
                }
                if (effect.stop == null) {
                    space.follow(thread, effect, transitions);
                } else {
                    noteStop(effect.stop, new Move(state, ordinal));
                }
                ordinal++;
            }
        }
        if (machine.subject().memory() == Subject.Memory.RACE_FREE
                && !races.found().isEmpty()) {
            return violation(races.asFailure(), replay(transitions.pathTo(state)));
        }
        if (mustMove && exploration.conjecture() == null) {
            return null;
        }
        try {
            SearchResult refuted = testConjecture(state);
            return refuted != null || mustMove ? refuted : judgeRest(state, timersPending, reliedOn);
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

    private @Nullable SearchResult testConjecture(int state) {
        Conjecture conjecture = exploration.conjecture();
        if (conjecture == null || heapsConjectured.get(space.heap())) {
            return null;
        }
        heapsConjectured.set(space.heap());
        String sentence = conjecture.refutation(inspector.view(space.bindings.forInspection()));
        return sentence == null
                ? null
                : violation(new Failure(List.of(conjecture.name()), sentence), replay(transitions.pathTo(state)));
    }

    /** With {@code reliedOn} the state is not at rest, and the verdict says so if it would be wrong to rest there. */
    private @Nullable SearchResult judgeRest(int state, boolean timersPending, @Nullable String reliedOn) {
        try {
            List<String> reported =
                    inspector.judgeRest(space.bindings.forInspection(), space.current.threadShapes(), timersPending);
            outcomes.addAll(reliedOn == null ? reported : List.of());
            return null;
        } catch (Failure failure) {
            if (reliedOn != null) {
                machine.notes().add(RELIED_ON, reliedOn.isEmpty() ? "some line of the JDK" : reliedOn);
                return null;
            }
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
        List<String> waits = machine.subject().style() == Subject.Style.PROGRAM ? replay.waits(moving) : List.of();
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
                    && !outcomes.isEmpty()
                    && machine.subject().style() == Subject.Style.PROGRAM) {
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
        int first = replay.steps().size();
        replay.add(tour);
        int last = replay.steps().size();
        Failure failure = Objects.requireNonNull(faultOfCycle(replay.inspector));
        Set<String> moving = replay.steps().subList(first, last).stream()
                .map(Trace.Step::thread)
                .collect(Collectors.toCollection(TreeSet::new));
        String sentence = failure.sentence().replace("{threads}", String.join(" and ", moving))
                + (first + 1 == last ? "step " + last : "steps " + (first + 1) + " to " + last)
                + " can repeat for ever, though every thread that can run does";
        return violation(withWaits(failure, sentence, ". Meanwhile ", replay, moving), replay);
    }

    private @Nullable Failure faultOfCycle(Inspector judge) {
        try {
            judge.judgeCycle(space.bindings.forInspection(), space.current.threadShapes());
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
            reported = inspector.judgeCycle(space.bindings.forInspection(), space.current.threadShapes());
            matters = false;
        } catch (Failure failure) {
            // It is a livelock if it is fair.
        }
        if (!matters && outcomes.containsAll(reported)) {
            return;
        }
        checkLimits((long) Cycles.BYTES_A_MEMBER * members.length);
        Cycles fair = fairPart(new Cycles(space, transitions, members));
        if (fair != null && matters) {
            livelock = livelock == null || fair.entry() < livelock.entry() ? fair : livelock;
        } else if (fair != null) {
            outcomes.addAll(reported);
        }
    }

    private @Nullable Cycles fairPart(Cycles cycles) {
        if (machine.subject().style() == Subject.Style.SCENARIO) {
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

    private void checkLimits() {
        checkLimits(0);
    }

    private void checkLimits(long extraBytes) {
        long needed = bytes() + space.headroom() + (long) Components.BYTES_A_STATE * space.size() + extraBytes;
        String objection = watch.objection(space.size(), Math.max(0, transitions.depth()), needed);
        if (objection != null) {
            throw new LimitReached(objection);
        }
        if (machine.threadShapes().size() > MAX_THREAD_SHAPES) {
            throw new LimitReached("threads take over a million different values, as a counter without a bound does");
        }
        if (space.isNearlyFull() || transitions.count() > MAX_TRANSITIONS) {
            throw new LimitReached("it filled the largest table of states that the explorer can address");
        }
    }

    private long bytes() {
        return space.bytes() + transitions.bytes();
    }

    private Replay replay(List<Move> moves) {
        return new Replay(machine, space, moves);
    }

    /** A counterexample that the real code may be unable to follow is none. */
    private SearchResult violation(Failure failure, Replay replay) {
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
        watch.found(replay::schedule);
        return finding(failure.invariants(), trace(failure, replay.steps()), null);
    }

    private SearchResult finding(List<String> violated, @Nullable Trace trace, @Nullable String reason) {
        List<String> notes = new ArrayList<>(Races.notes(
                machine, trace == null && reason == null, !races.found().isEmpty()));
        notes.addAll(machine.notes().sentences());
        return new SearchResult(space.size(), transitions.count(), bytes(), outcomes, notes, violated, trace, reason);
    }

    static Trace trace(Failure failure, List<Trace.Step> steps) {
        return new Trace(failure.sentence() + ".", steps, null);
    }

    static String cannotFollow(Unsupported unsupported) {
        return "it cannot follow " + unsupported.what();
    }
}
