package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Expands stretches of states on several cores. Meanwhile nothing that the threads share changes: each only drafts
 * moves, and leaves out a state that would teach the search anything. The search then takes the states in order, and
 * expands those that were left out itself. So every state, shape and rule gets the number that it would get on one core.
 */
final class ParallelExpansion {
    private static final int BLOCK = 64;
    private static final int STRETCH = 1 << 12;
    private static final int LEFT_OUT = -1;

    private record Lane(Draft draft, Space cursor, IntConsumer expansion) {}

    private final Space space;
    private final int cores;
    private final int large;
    private final Function<Space, IntConsumer> expansions;
    private final List<Lane> lanes = new ArrayList<>();

    /** For each state of the stretch: which lane drafted it, and where its moves begin and end in that draft. */
    private int[] drafted = new int[0];

    private int first;
    private int end;

    /** {@code expansions} gives, for a cursor, what follows the moves of a state or throws {@link Deferred}. */
    ParallelExpansion(Space space, Tactics tactics, Function<Space, IntConsumer> expansions) {
        this.space = space;
        cores = tactics.cores();
        large = tactics.large();
        this.expansions = expansions;
    }

    /** Makes the moves of {@code state}, unless that is left to the caller. States come in order, and are stored up to {@code stored}. */
    boolean expand(int state, int stored, Transitions transitions) {
        if (state >= end) {
            if (cores == 1 || stored < large || stored - state < 2 * BLOCK) {
                return false;
            }
            draft(state, Math.min(stored, state + STRETCH * Math.min(cores, Byte.SIZE)));
        }
        int at = 3 * (state - first);
        if (drafted[at] == LEFT_OUT) {
            return false;
        }

        lanes.get(drafted[at]).draft().handOver(drafted[at + 1], drafted[at + 2], space, transitions);
        return true;
    }

    private void draft(int from, int to) {
        while (lanes.size() < cores) {
            Draft draft = new Draft();
            Space cursor = space.cursorFor(draft);
            lanes.add(new Lane(draft, cursor, expansions.apply(cursor)));
        }
        first = from;
        end = to;
        drafted = drafted.length < 3 * (to - from) ? new int[3 * (to - from)] : drafted;
        AtomicInteger next = new AtomicInteger(from);
        IntStream.range(0, cores).parallel().forEach(lane -> work(lane, next));
    }

    private void work(int number, AtomicInteger next) {
        Lane lane = lanes.get(number);
        lane.draft().truncate(0);
        for (int block; (block = next.getAndAdd(BLOCK)) < end; ) {
            for (int state = block; state < Math.min(end, block + BLOCK); state++) {
                int at = 3 * (state - first);
                drafted[at] = number;
                drafted[at + 1] = lane.draft().count();
                try {
                    lane.expansion().accept(state);
                } catch (Deferred | LimitReached leftToTheSearch) {
                    drafted[at] = LEFT_OUT;
                    lane.draft().truncate(drafted[at + 1]);
                }
                drafted[at + 2] = lane.draft().count();
            }
            lane.cursor().lookUpDraft();
        }
    }

    /** The memory that its cursors hold. */
    long bytes() {
        return lanes.stream().mapToLong(lane -> lane.cursor().cacheBytes()).sum();
    }
}
