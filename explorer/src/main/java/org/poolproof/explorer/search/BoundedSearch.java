package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Shard;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Machine;

/**
 * Looks for a fault in the runs with no preemption, then in those with one, and so on. To preempt is to switch away from
 * a thread that has to move. It goes a node at a time, where a node is a state and the thread that ran last. It throws a
 * {@link Suspicion} at a fault, and looks for no livelock.
 */
final class BoundedSearch {
    private static final int NOBODY = Exploration.MAX_THREADS;
    private static final int NO_PARENT = -1;

    private final Space space;
    private final StateJudge judge;
    private final Shard shard;

    /** Shards part ways at the first bound that begins with so many nodes. Most false assumptions have fallen by then. */
    private final int nodesInCommon;

    private final Standstill standstill = new Standstill();

    /** For each node: its state, the thread that ran last, and the node before it. */
    private final IntList stateOf = new IntList();

    private final IntList runnerOf = new IntList();
    private final IntList parentOf = new IntList();

    /** For each state, a bit for each thread with which it is a node. */
    private final IntList runners = new IntList();

    private int statesJudged;
    private int expanded;
    private int preempted;
    private int endOfBound;
    private int completed = -1;
    private boolean splitting;
    private boolean split;
    private boolean finished;
    private @Nullable Unsupported unsupported;

    BoundedSearch(Machine machine, Space space, Tactics tactics, Shard shard) {
        this.space = space;
        this.shard = shard;
        nodesInCommon = tactics.large();
        judge = new StateJudge(machine, space, null);
        add(0, NOBODY, NO_PARENT);
    }

    int nodes() {
        return stateOf.size();
    }

    Space space() {
        return space;
    }

    StateJudge judge() {
        return judge;
    }

    /** The most preemptions with which it has seen every run; -1 if it has not even seen those with none. */
    int completed() {
        return completed;
    }

    /** Whether more preemptions lead to no other state. */
    boolean isFinished() {
        return finished;
    }

    /** Whether it has left some runs to other shards. */
    boolean isSplit() {
        return split;
    }

    /** The first thing that it could not follow. */
    @Nullable
    Unsupported unsupported() {
        return unsupported;
    }

    /** What it needs beside its space. */
    long bytes() {
        return stateOf.bytes() + runnerOf.bytes() + parentOf.bytes() + runners.bytes();
    }

    void advance() {
        if (expanded < nodes()) {
            expand(expanded++);
        } else if (preempted < endOfBound) {
            int node = preempted++;
            if (!splitting || shard.owns(node)) {
                preempt(node);
            }
        } else {
            completed++;
            finished = endOfBound == nodes();
            endOfBound = nodes();
            splitting = !split && !finished && shard.count() > 1 && nodes() >= nodesInCommon;
            split |= splitting;
        }
    }

    private void expand(int node) {
        space.moveTo(stateOf.get(node));
        if (stateOf.get(node) == statesJudged) {
            statesJudged++;
            judgeState(node);
        }
        int runner = runnerOf.get(node);
        boolean keepsGoing = mustMove(runner);
        for (int thread = 0; thread < space.current.threads; thread++) {
            if (thread == runner || !keepsGoing) {
                follow(node, thread);
            }
        }
    }

    private void preempt(int node) {
        space.moveTo(stateOf.get(node));
        int runner = runnerOf.get(node);
        if (mustMove(runner)) {
            for (int thread = 0; thread < space.current.threads; thread++) {
                if (thread != runner) {
                    follow(node, thread);
                }
            }
        }
    }

    private boolean mustMove(int thread) {
        return thread != NOBODY && Standstill.compels(space.effectsOf(thread));
    }

    private void judgeState(int node) {
        standstill.clear();
        judge.races.beginState();
        for (int thread = 0; thread < space.current.threads; thread++) {
            for (Effect effect : space.effectsOf(thread)) {
                standstill.add(effect);
                judge.outcomes.addAll(effect.outcomes);
                if (effect.touch != null) {
                    judge.races.add(thread, space.bindings.objectOf, effect.touch);
                }
                if (effect.stop instanceof Unsupported cause) {
                    unsupported = Objects.requireNonNullElse(unsupported, cause);
                } else if (effect.stop != null) {
                    throw suspicion(node);
                }
            }
        }
        try {
            if (judge.hasForbiddenRace()
                    || !(standstill.mustMove
                            || judge.mayRest(
                                    space.current.threadShapes(), standstill.timersPending, standstill.reliedOn))) {
                throw suspicion(node);
            }
        } catch (Unsupported cause) {
            unsupported = Objects.requireNonNullElse(unsupported, cause);
        }
    }

    private void follow(int node, int thread) {
        for (Effect effect : space.effectsOf(thread)) {
            if (effect.stop == null) {
                space.build(thread, effect);
                add(space.storeNext(), effect.ends ? NOBODY : space.placeInNext(thread), node);
            }
        }
    }

    private void add(int state, int runner, int parent) {
        if (state == runners.size()) {
            runners.add(0);
        }
        if ((runners.get(state) & (1 << runner)) == 0) {
            runners.set(state, runners.get(state) | 1 << runner);
            stateOf.add(state);
            runnerOf.add(runner);
            parentOf.add(parent);
        }
    }

    private Suspicion suspicion(int node) {
        List<Integer> states = new ArrayList<>();
        for (int on = node; on != NO_PARENT; on = parentOf.get(on)) {
            states.add(stateOf.get(on));
        }
        return new Suspicion(new Corridor(space, states));
    }
}
