package org.poolproof.checker.explore.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.Effect;
import org.poolproof.checker.explore.vm.Failure;
import org.poolproof.checker.explore.vm.Inspector;
import org.poolproof.checker.explore.vm.Machine;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Trace;

/** One breadth-first search, under one set of assumptions. A {@code Restart} passes through it. */
final class Search {
    private static final int STATES_BETWEEN_REPORTS = 64;
    private static final int SCOUTS = 60;
    private static final int SCOUT_STEPS = 300;
    private static final int MAX_TRANSITIONS = Integer.MAX_VALUE - (1 << 24);

    private final Machine machine;
    private final Exploration exploration;
    private final Watch watch;
    private final Space space;
    private final Inspector inspector;
    private final Transitions transitions = new Transitions();
    private final Set<String> outcomes = new TreeSet<>();
    private final BitSet heapsConjectured = new BitSet();
    private @Nullable Move failedMove;
    private @Nullable Unsupported unsupported;
    private @Nullable Cycles livelock;

    Search(Machine machine, Exploration exploration, Watch watch) {
        this.machine = machine;
        this.exploration = exploration;
        this.watch = watch;
        space = new Space(machine);
        inspector = new Inspector(machine);
    }

    int states() {
        return space.size();
    }

    Finding run() {
        try {
            scout();
            Finding violation = sweep();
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

    /** Walks at random, so that false assumptions fall early and cheaply. Nothing else that it meets counts. */
    private void scout() {
        SplittableRandom random = new SplittableRandom(0);
        for (int walk = 0; walk < SCOUTS; walk++) {
            space.moveTo(0);
            int thread = 0;
            int idle = 0;
            for (int step = 0; step < SCOUT_STEPS && space.current.threads > 0 && idle < 20; step++) {
                checkLimits();
                // Staying with one thread for a while reaches the ends that a fair coin rarely does.
                boolean stays = idle == 0 && thread < space.current.threads && random.nextInt(1 + walk % 6) > 0;
                thread = stays ? thread : random.nextInt(space.current.threads);
                idle = stray(thread, random) ? 0 : idle + 1;
                thread = positionAfter(thread);
            }
        }
    }

    private boolean stray(int thread, SplittableRandom random) {
        Effect[] effects = space.effectsOf(thread);
        Effect effect = effects.length == 0 ? null : effects[random.nextInt(effects.length)];
        if (effect == null || effect.stop != null) {
            return false;
        }
        try {
            space.build(thread, effect);
        } catch (LimitReached tooLarge) {
            return false;
        }
        space.moveToNext();
        return true;
    }

    private int positionAfter(int thread) {
        for (int position = 0; position < space.current.threads; position++) {
            if (space.packer.threadOrder[position] == thread) {
                return position;
            }
        }
        return thread;
    }

    /** Expands every state. A step that fails is one longer than a state that does, so its level is finished first. */
    private @Nullable Finding sweep() {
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
            Finding violation = visit(state);
            if (violation != null) {
                return violation;
            }
            if (state + 1 == levelEnd) {
                space.settle(transitions);
            }
            if (space.size() > exploration.maxStates()) {
                throw new LimitReached("it reached the limit of --max-states");
            }
        }
        return failedMove == null ? null : failedStep(failedMove);
    }

    private @Nullable Finding visit(int state) {
        space.moveTo(state);
        transitions.beginState();
        boolean mustMove = false;
        boolean timersPending = false;
        int ordinal = 0;
        for (int thread = 0; thread < space.current.threads; thread++) {
            for (Effect effect : space.effectsOf(thread)) {
                mustMove |= !effect.optional;
                timersPending |= effect.timeOut;
                if (effect.stop == null) {
                    space.follow(thread, effect, transitions);
                } else {
                    noteStop(effect.stop, new Move(state, ordinal));
                }
                ordinal++;
            }
        }
        if (mustMove && exploration.conjecture() == null) {
            return null;
        }
        try {
            Finding refuted = testConjecture(state);
            return refuted != null || mustMove ? refuted : judgeRest(state, timersPending);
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

    private @Nullable Finding testConjecture(int state) {
        Conjecture conjecture = exploration.conjecture();
        if (conjecture == null || heapsConjectured.get(space.heap())) {
            return null;
        }
        heapsConjectured.set(space.heap());
        String sentence = conjecture.refutation(
                inspector.view(space.bindings.forInspection()), inspector.word(space.bindings.forInspection()));
        return sentence == null
                ? null
                : violation(
                        new Failure(List.of(conjecture.name()), sentence),
                        new Replay(machine, space, transitions.pathTo(state)));
    }

    private @Nullable Finding judgeRest(int state, boolean timersPending) {
        if (faultAtRest(timersPending) == null) {
            String outcome = inspector.outcome(space.bindings.forInspection());
            if (outcome != null) {
                outcomes.add(outcome);
            }
            return null;
        }
        // Once more after the replay, when the tasks have their names.
        Replay replay = new Replay(machine, space, transitions.pathTo(state));
        return violation(Objects.requireNonNull(faultAtRest(timersPending)), replay);
    }

    private @Nullable Failure faultAtRest(boolean timersPending) {
        try {
            inspector.judgeRest(space.bindings.forInspection(), space.current.threadShapes(), timersPending);
            return null;
        } catch (Failure failure) {
            return failure;
        }
    }

    private Finding failedStep(Move last) {
        List<Move> moves = transitions.pathTo(last.state());
        moves.add(last);
        Replay replay = new Replay(machine, space, moves);
        return violation(Objects.requireNonNull(replay.failure()), replay);
    }

    private Finding afterSweep() {
        Components.forEach(transitions, space.size(), this::judgeCycles);
        if (livelock == null) {
            return finding(List.of(), null, unsupported == null ? null : cannotFollow(unsupported));
        }
        List<Move> moves = new ArrayList<>(transitions.pathTo(livelock.entry()));
        int first = moves.size() + 1;
        moves.addAll(livelock.tour());
        String sentence = (first == moves.size() ? "step " + first : "steps " + first + " to " + moves.size())
                + " can repeat for ever, though every thread that can run does";
        return violation(
                new Failure(List.of(Invariant.TERMINATES.label()), sentence), new Replay(machine, space, moves));
    }

    private void judgeCycles(int[] members) {
        checkLimits((long) Cycles.BYTES_A_MEMBER * members.length);
        Cycles cycles = new Cycles(space, transitions, members);
        if (cycles.isLivelock()) {
            livelock = livelock == null || cycles.entry() < livelock.entry() ? cycles : livelock;
        } else if (cycles.dependsOnMergedLocks()) {
            throw machine.unmergeLocks();
        }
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
        if (space.isNearlyFull() || transitions.count() > MAX_TRANSITIONS) {
            throw new LimitReached("it filled the largest table of states that the explorer can address");
        }
    }

    private long bytes() {
        return space.bytes() + transitions.bytes();
    }

    private Finding violation(Failure failure, Replay replay) {
        return finding(failure.invariants(), trace(failure, replay.steps()), null);
    }

    private Finding finding(List<String> violated, @Nullable Trace trace, @Nullable String reason) {
        return new Finding(
                space.size(), transitions.count(), bytes(), machine.hasWord(), outcomes, violated, trace, reason);
    }

    static Trace trace(Failure failure, List<Trace.Step> steps) {
        return new Trace(failure.sentence() + ".", steps, null);
    }

    static String cannotFollow(Unsupported unsupported) {
        return "it cannot follow " + unsupported.what();
    }
}
