package org.poolproof.explorer.search;

import java.util.Arrays;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Part;

/**
 * The moves of a search in which reads are put off. A stored state stands for every combination of the {@link Positions}
 * of its threads, and a move is a write from any of those.
 *
 * <p>After the write, each other thread can still get to most of its positions from where it stands, and so stays there.
 * For each position that it no longer can, it must have read before the write: that is a further successor. So every
 * state that can be reached is stood for by one that is stored, and no other is.
 *
 * <p>A move is optional if one of its steps is. A position that certain reads led to has to be reached by certain reads
 * again, so that an endless run of certain steps, with writes among them, shows as a cycle of certain moves.
 */
final class Leaps {
    private final Space space;
    private final Retries retries;
    private final Positions[] positions = new Positions[Exploration.MAX_THREADS];
    private final Positions afterWrite;

    /** For each thread, the ways in which it may have gone ahead of the write: a position, and the shape that it takes there. */
    private final int[][] ahead = new int[Exploration.MAX_THREADS][];

    private final int[] ways = new int[Exploration.MAX_THREADS];
    private final int[] taken = new int[Exploration.MAX_THREADS];

    Leaps(Space space, Retries retries) {
        this.space = space;
        this.retries = retries;
        afterWrite = new Positions(space, new Bindings(space.next));
    }

    /** Moves the cursor to {@code state}, and finds the positions of its threads. */
    void moveTo(int state) {
        space.moveTo(state);
        Graph graph = space.current;
        for (int thread = 0; thread < graph.threads; thread++) {
            if (positions[thread] == null) {
                positions[thread] = new Positions(space, space.bindings);
                ahead[thread] = new int[2 * Positions.MOST];
            }
            positions[thread].start(graph.threadShape[thread], graph.references, graph.threadFirstReference[thread]);
        }
    }

    Positions of(int thread) {
        return positions[thread];
    }

    /** Follows every move from the state under the cursor. No step of its positions may end in a stop. */
    void followAll(Transitions transitions) {
        for (int thread = 0; thread < space.current.threads; thread++) {
            Positions own = positions[thread];
            for (int position = 0; position < own.count(); position++) {
                for (Effect effect : own.effects[position]) {
                    if (!effect.onlyReads()) {
                        boolean optional = effect.optional || own.reach[position] != Positions.CERTAINLY;
                        follow(thread, effect, own.objectOf[position], optional, transitions);
                    }
                }
            }
        }
    }

    private void follow(int writer, Effect write, int[] objectOf, boolean optional, Transitions transitions) {
        long written = 0;
        for (Part object : write.objects) {
            written |= object.binding < 0 ? 0 : 1L << objectOf[object.binding];
        }
        int threads = space.current.threads;
        boolean built = false;
        for (int thread = 0; thread < threads; thread++) {
            ways[thread] = 0;
            taken[thread] = 0;
            if (thread != writer && positions[thread].count() > 1 && positions[thread].dependOn(written)) {
                if (!built) {
                    space.next.become(space.current, writer, write, objectOf);
                    built = true;
                }
                findWaysAhead(thread, written);
            }
        }
        space.follow(writer, write, objectOf, optional, transitions);
        while (nextCombination(threads)) {
            space.next.become(space.current, writer, write, objectOf);
            boolean perhaps = optional;
            for (int thread = threads - 1; thread >= 0; thread--) {
                if (taken[thread] > 0) {
                    perhaps |= goAhead(thread, write.ends && thread > writer ? thread - 1 : thread);
                }
            }
            space.followToNext(perhaps, transitions);
        }
    }

    private boolean nextCombination(int threads) {
        for (int thread = 0; thread < threads; thread++) {
            if (taken[thread] < ways[thread]) {
                taken[thread]++;
                Arrays.fill(taken, 0, thread, 0);
                return true;
            }
        }
        return false;
    }

    /** Moves a thread, which is at {@code place} in the successor. Returns whether it took an optional step. */
    private boolean goAhead(int thread, int place) {
        Positions own = positions[thread];
        int position = ahead[thread][2 * taken[thread] - 2];
        int shape = ahead[thread][2 * taken[thread] - 1];
        if (shape == Positions.ENDED) {
            space.next.remove(place);
        } else {
            space.next.replace(place, shape, own.references, own.firstReference[position]);
        }
        return own.reach[position] != Positions.CERTAINLY;
    }

    private void findWaysAhead(int thread, long written) {
        Positions before = positions[thread];
        afterWrite.start(before.shape[0], before.references, 0);
        for (int position = 1; position < before.count(); position++) {
            int first = before.firstReference[position];
            int how = before.reach[position];
            if (afterWrite.reachOf(before.shape[position], before.references, first) >= how) {
                continue;
            }
            int shape = retries.restartOf(before, position, written, space);
            if (afterWrite.reachOf(shape, before.references, first) < how) {
                afterWrite.include(shape, before.references, first, how);
                ahead[thread][2 * ways[thread]] = position;
                ahead[thread][2 * ways[thread] + 1] = shape;
                ways[thread]++;
            }
        }
    }
}
