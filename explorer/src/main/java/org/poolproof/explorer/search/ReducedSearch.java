package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Signal;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Effect;

/**
 * A breadth-first search by {@link Leaps}. It can give a pass, but no counterexample: where it meets a fault it throws a
 * {@link Suspicion}, and where it meets a cycle that may be fair, or anything that it cannot judge, it gives up.
 */
final class ReducedSearch extends BreadthFirstSearch {
    /** It has no verdict. */
    static final class GaveUp extends Signal {
        enum Cause {
            /** Only the plain search can judge what it has met. */
            UNFIT,
            /** It was wrong to forget some retry. */
            RETRIES,
            /** It has outgrown a trial. */
            LARGE
        }

        final Cause cause;

        GaveUp(Cause cause) {
            this.cause = cause;
        }
    }

    private final long maxStates;
    private final long trial;
    private final Retries retries;
    private final @Nullable ViewGraph views;

    /** A step is at most one move, so every run of so many steps has been seen. */
    private int depthCovered;

    /** It gives up past {@code trial} states. */
    ReducedSearch(
            Space space,
            Exploration exploration,
            SearchLimits limits,
            BoundedSearch bounded,
            long trial,
            boolean forgetsRetries) {
        super(space, exploration.tactics(), limits, bounded);
        this.trial = trial;
        maxStates = exploration.maxStates();
        retries = new Retries(space.machine, forgetsRetries);
        views = exploration.questions() == null ? null : new ViewGraph(exploration.questions(), space);
    }

    /** A pass, or what it had covered when time or memory ran out. */
    SearchResult run() {
        try {
            sweep();
            requireRetriesToHold();
            requireNoCycle(space.size());
            return result(null);
        } catch (Unsupported e) {
            throw new GaveUp(GaveUp.Cause.UNFIT);
        } catch (LimitReached limit) {
            if (!limit.isOfMeans()) {
                throw new GaveUp(GaveUp.Cause.UNFIT);
            }
            return result(limit.withProgress(depthCovered, space.size()));
        }
    }

    private SearchResult result(@Nullable String reason) {
        SearchResult result = judge.result(transitions, List.of(), null, reason);
        if (views == null) {
            return result;
        }
        space.settle(transitions);
        return result.with(views.answers(result, transitions));
    }

    @Override
    IntConsumer expansion(Space cursor) {
        return new Expansion(cursor)::expand;
    }

    @Override
    void beforeLevel() {
        requireRetriesToHold();
        depthCovered = transitions.depth();
    }

    @Override
    void afterBatch(int expanded, boolean endsLevel) {
        if (space.size() > maxStates) {
            requireRetriesToHold();
            requireNoCycle(expanded);
            throw SearchLimits.tooManyStates();
        }
        if (space.size() > trial) {
            throw new GaveUp(GaveUp.Cause.LARGE);
        }
    }

    private void requireNoCycle(int expanded) {
        Components.forEach(transitions, expanded, cycle -> {
            throw new GaveUp(GaveUp.Cause.UNFIT);
        });
    }

    private void requireRetriesToHold() {
        if (!retries.hold(space)) {
            throw new GaveUp(GaveUp.Cause.RETRIES);
        }
    }

    /** Judges all the states that a stored one stands for, and follows its moves. Each cursor has one. */
    private final class Expansion {
        private final Space cursor;
        private final Leaps leaps;
        private final StateScan scan;
        private final Standstill standstill = new Standstill();
        private final int[] resting = new int[Exploration.MAX_THREADS];
        private int state;

        Expansion(Space cursor) {
            this.cursor = cursor;
            leaps = new Leaps(cursor, retries);
            scan = new StateScan(judge, cursor);
        }

        void expand(int number) {
            state = number;
            leaps.moveTo(state);
            scan.beginState();
            boolean mayRest = true;
            boolean spins = false;
            for (int thread = 0; thread < cursor.current.threads; thread++) {
                mayRest &= examine(thread);
                spins |= leaps.of(thread).haveCycle();
            }
            if (views != null && !views.hasRead(cursor.heap())) {
                cursor.requireOwner();
                views.read(state);
                if (views.endTheSearch()) {
                    throw suspicion();
                }
            }
            if (judge.hasForbiddenRace()) {
                throw suspicion();
            }
            if (mayRest) {
                cursor.requireOwner();
                judgeRests(0);
            }
            if (spins && mayAllIdle()) {
                throw giveUp();
            }
            leaps.followAll(transitions);
        }

        /** Takes note of the steps from each position of a thread. Returns whether it can rest at any. */
        private boolean examine(int thread) {
            Positions positions = leaps.of(thread);
            boolean mayRest = false;
            for (int position = 0; position < positions.count(); position++) {
                mayRest |= !Standstill.compels(positions.effects[position]);
                for (Effect effect : positions.effects[position]) {
                    scan.add(thread, positions.objectOf[position], effect);
                    if (effect.touch != null && !effect.touch.isVolatile()) {
                        retries.notePlainAccess(positions.objectOf[position][effect.touch.binding()], cursor);
                    }
                    if (effect.stop != null) {
                        throw effect.stop instanceof Unsupported ? giveUp() : suspicion();
                    }
                }
            }
            return mayRest;
        }

        /** Judges each way in which the threads from {@code thread} on can rest, the others being at {@link #resting}. */
        private void judgeRests(int thread) {
            if (thread < cursor.current.threads) {
                Positions positions = leaps.of(thread);
                for (int position = 0; position < positions.count(); position++) {
                    if (!Standstill.compels(positions.effects[position])) {
                        resting[thread] = position;
                        judgeRests(thread + 1);
                    }
                }
                return;
            }
            standstill.clear();
            int[] shapes = new int[thread];
            int alive = 0;
            for (int each = 0; each < thread; each++) {
                Positions positions = leaps.of(each);
                if (positions.shape[resting[each]] != Positions.ENDED) {
                    shapes[alive++] = positions.shape[resting[each]];
                    for (Effect effect : positions.effects[resting[each]]) {
                        standstill.add(effect);
                    }
                }
            }
            if (views != null && standstill.reliedOn == null) {
                views.rest(views.read(state), state, standstill.mayMove);
            }
            if (!judge.mayRest(Arrays.copyOf(shapes, alive), standstill)) {
                throw suspicion();
            }
        }

        /** Whether fairness may let every thread go without a write for ever: it spins, waits, or wants a lock that a spinner takes. */
        private boolean mayAllIdle() {
            for (int thread = 0; thread < cursor.current.threads; thread++) {
                Positions positions = leaps.of(thread);
                boolean idles = positions.haveCycle();
                for (int position = 0; position < positions.count() && !idles; position++) {
                    Effect[] effects = positions.effects[position];
                    idles = Arrays.stream(effects).allMatch(effect -> effect.optional)
                            || Arrays.stream(effects).anyMatch(effect -> effect.tookLock);
                }
                if (!idles) {
                    return false;
                }
            }
            return true;
        }

        private GaveUp giveUp() {
            cursor.requireOwner();
            return new GaveUp(GaveUp.Cause.UNFIT);
        }

        private Suspicion suspicion() {
            cursor.requireOwner();
            List<Integer> states = new ArrayList<>(List.of(state));
            transitions.pathTo(state).forEach(move -> states.add(move.state()));
            return new Suspicion(new Corridor(space, states));
        }
    }
}
