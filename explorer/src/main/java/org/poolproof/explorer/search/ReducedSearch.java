package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.poolproof.explorer.code.Signal;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Machine;

/**
 * A breadth-first search by {@link Leaps}. It can give a pass, but no counterexample: where it meets a fault it throws a
 * {@link Suspicion}, and where it meets a cycle that may be fair, or anything that it cannot judge, it gives up.
 */
final class ReducedSearch {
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

    private final Exploration exploration;
    private final Space space;
    private final SearchLimits limits;
    private final BugHunt hunt;
    private final StateJudge judge;
    private final Retries retries;
    private final Transitions transitions = new Transitions();
    private final Crew crew;

    /** A step is at most one move, so every run of so many steps has been seen. */
    private int depthCovered;

    ReducedSearch(
            Machine machine,
            Exploration exploration,
            Space space,
            SearchLimits limits,
            BugHunt hunt,
            boolean forgetsRetries) {
        this.exploration = exploration;
        this.space = space;
        this.limits = limits;
        this.hunt = hunt;
        judge = new StateJudge(machine, space, exploration.questions());
        retries = new Retries(machine, forgetsRetries);
        crew = new Crew(space, exploration.tactics(), cursor -> new Expansion(cursor)::expand);
    }

    Set<String> races() {
        return judge.races.found();
    }

    /** A pass, or what it had covered when time or memory ran out. It gives up past {@code trial} states. */
    SearchResult run(long trial) {
        try {
            sweep(trial);
            requireRetriesToHold();
            requireNoCycle(space.size());
            return judge.result(transitions, List.of(), null, null);
        } catch (Unsupported e) {
            throw new GaveUp(GaveUp.Cause.UNFIT);
        } catch (LimitReached limit) {
            if (!limit.isOfMeans()) {
                throw new GaveUp(GaveUp.Cause.UNFIT);
            }
            return judge.result(transitions, List.of(), null, Search.progress(limit, depthCovered, space.size()));
        }
    }

    private void sweep(long trial) {
        Expansion own = new Expansion(space);
        int levelEnd = 0;
        for (int state = 0; state < space.size(); state++) {
            if (state == levelEnd) {
                requireRetriesToHold();
                depthCovered = Math.max(0, transitions.depth());
                transitions.beginLevel(state);
                levelEnd = space.size();
            }
            if (state % SearchLimits.STATES_BETWEEN_CHECKS == 0) {
                limits.check(space, transitions, crew.bytes() + hunt.bytes());
                hunt.keepUpWith(state);
            }
            if (!crew.expand(state, levelEnd, transitions)) {
                transitions.beginState();
                own.expand(state);
            }
            if (state + 1 == levelEnd || state % SearchLimits.STATES_BETWEEN_CHECKS == 0) {
                space.settle(transitions);
                if (space.size() > exploration.maxStates()) {
                    requireRetriesToHold();
                    requireNoCycle(state + 1);
                    throw SearchLimits.tooManyStates();
                }
                if (space.size() > trial) {
                    throw new GaveUp(GaveUp.Cause.LARGE);
                }
            }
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
        private final Races races;
        private final Standstill standstill = new Standstill();
        private final int[] resting = new int[Exploration.MAX_THREADS];
        private int state;

        Expansion(Space cursor) {
            this.cursor = cursor;
            leaps = new Leaps(cursor, retries);
            races = judge.races.forCursor(cursor);
        }

        void expand(int number) {
            state = number;
            leaps.moveTo(state);
            races.beginState();
            boolean mayRest = true;
            boolean spins = false;
            for (int thread = 0; thread < cursor.current.threads; thread++) {
                mayRest &= examine(thread);
                spins |= leaps.of(thread).haveCycle();
            }
            if (judge.isToAsk(cursor.heap())) {
                cursor.requireOwner();
                if (judge.ask(state)) {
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
                cursor.requireOwner();
                throw new GaveUp(GaveUp.Cause.UNFIT);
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
                    if (effect.touch != null) {
                        int object = positions.objectOf[position][effect.touch.binding()];
                        races.add(thread, positions.objectOf[position], effect.touch);
                        if (!effect.touch.isVolatile() && object < cursor.current.roots) {
                            retries.notePlainAccess(object, cursor);
                        }
                    }
                    if (!effect.outcomes.isEmpty() && !judge.outcomes.containsAll(effect.outcomes)) {
                        cursor.requireOwner();
                        judge.outcomes.addAll(effect.outcomes);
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
            judge.askAtRest(state, standstill);
            if (!judge.mayRest(Arrays.copyOf(shapes, alive), standstill.timersPending, standstill.reliedOn)) {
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
