package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Shard;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Effect;

/**
 * Looks for a fault in the runs with no preemption, then in those with one, and so on. To preempt is to switch away from
 * a thread that has to move. It goes a node at a time, where a node is a state and the thread that ran last. It throws a
 * {@link Suspicion} at a fault, and looks for no livelock.
 *
 * <p>It runs a little beside a large exhaustive search, and for as long as it may after or in place of one.
 */
final class BoundedSearch {
    private static final int NOBODY = Exploration.MAX_THREADS;
    private static final int NO_PARENT = -1;

    /** Each time that the exhaustive search has expanded so many more states, this one gets a turn. */
    private static final int STATES_BETWEEN_TURNS = 1 << 14;

    private static final int STATES_A_NODE = 16;

    private final Space space;
    private final StateJudge judge;
    private final StateScan scan;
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

    /** The most preemptions with which it has seen every run; -1 if it has not even seen those with none. */
    private int completed = -1;

    /** Whether more preemptions lead to no other state. */
    private boolean finished;

    private boolean splitting;
    private boolean split;
    private boolean stopped;

    BoundedSearch(Space space, Tactics tactics, Shard shard) {
        this.space = space;
        this.shard = shard;
        nodesInCommon = tactics.large();
        judge = new StateJudge(space);
        scan = new StateScan(judge, space);
        add(0, NOBODY, NO_PARENT);
    }

    /** It takes no more turns. */
    void stop() {
        stopped = true;
    }

    /** Whether it has left some runs to other shards. */
    boolean isSplit() {
        return split;
    }

    /** The memory that it shares with no other search. */
    long bytes() {
        return nodeBytes() + space.tableBytes();
    }

    private long nodeBytes() {
        return stateOf.bytes() + runnerOf.bytes() + parentOf.bytes() + runners.bytes();
    }

    private int nodes() {
        return stateOf.size();
    }

    /** Takes its turn, if one is due when the exhaustive search has expanded so many states. */
    void keepUpWith(int states) {
        try {
            while (states % STATES_BETWEEN_TURNS == 0 && !stopped && !finished && nodes() < states / STATES_A_NODE) {
                advance();
            }
        } catch (LimitReached limit) {
            stop();
        }
    }

    /** Goes on until it has completed {@code bound}. Returns the limit that stopped it first, or null. */
    @Nullable
    LimitReached runTo(int bound, long maxStates, SearchLimits limits) {
        try {
            for (long turn = 0; !stopped && !finished && completed < bound; turn++) {
                if (turn % SearchLimits.STATES_BETWEEN_CHECKS == 0) {
                    limits.watch.bounded(completed + 1);
                    limits.check(space, space.size(), 0, nodeBytes());
                }
                if (space.size() > maxStates) {
                    throw SearchLimits.tooManyStates();
                }
                advance();
            }
            return null;
        } catch (LimitReached limit) {
            stop();
            return limit;
        }
    }

    /** {@code reason}, and then what it has shown, if anything. */
    String withClaim(String reason) {
        if (judge.gap != null) {
            return reason + "; " + judge.gap;
        }
        if (completed < 0) {
            return reason;
        }
        String bound = finished
                ? "any number of preemptions"
                : completed == 0
                        ? "no preemption"
                        : "at most " + completed + (completed == 1 ? " preemption" : " preemptions");
        String runs = split ? "the runs of shard " + shard : "any run";
        return reason + "; no violation in " + runs + " with " + bound + ", livelocks aside";
    }

    SearchResult result(String reason) {
        return judge.result(new Transitions(), List.of(), null, reason);
    }

    private void advance() {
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
        scan.beginState();
        for (int thread = 0; thread < space.current.threads; thread++) {
            for (Effect effect : space.effectsOf(thread)) {
                standstill.add(effect);
                scan.add(thread, space.bindings.objectOf, effect);
                if (effect.stop instanceof Unsupported cause) {
                    judge.noteGap(cause);
                } else if (effect.stop != null) {
                    throw suspicion(node);
                }
            }
        }
        try {
            if (judge.hasForbiddenRace()
                    || !(standstill.mustMove || judge.mayRest(space.current.threadShapes(), standstill))) {
                throw suspicion(node);
            }
        } catch (Unsupported cause) {
            judge.noteGap(cause);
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
