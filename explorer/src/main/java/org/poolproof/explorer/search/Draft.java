package org.poolproof.explorer.search;

import java.util.Arrays;

/** The moves that one thread of a {@link ParallelExpansion} has worked out, until the search's own thread takes them over. */
final class Draft {
    private static final int BATCH = 128;
    private static final int NEW = -1;

    /** For each move: the bytes of its target, and then those of its heap if that has no number yet. */
    private byte[] bytes = new byte[1 << 16];

    private int[] starts = new int[1024];
    private int[] stateLengths = new int[1024];
    private int[] targets = new int[1024];
    private boolean[] optional = new boolean[1024];
    private int count;
    private int lookedUp;
    private final long[] hashes = new long[BATCH];

    @SuppressWarnings("UnusedVariable") // Storing the sum is what keeps the warming loads.
    private int warmth;

    int count() {
        return count;
    }

    /** Keeps only so many moves. */
    void truncate(int moves) {
        count = moves;
        lookedUp = Math.min(lookedUp, moves);
    }

    void add(Packer target, boolean heapHasNumber, boolean isOptional) {
        int start = starts[count];
        int heapLength = heapHasNumber ? 0 : target.heapLength;
        int end = start + target.stateLength + heapLength;
        if (end + ByteTable.SLACK > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * end);
        }
        if (count + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
            stateLengths = Arrays.copyOf(stateLengths, 2 * count);
            targets = Arrays.copyOf(targets, 2 * count);
            optional = Arrays.copyOf(optional, 2 * count);
        }
        System.arraycopy(target.state, 0, bytes, start, target.stateLength);
        System.arraycopy(target.heap, 0, bytes, start + target.stateLength, heapLength);
        stateLengths[count] = target.stateLength;
        optional[count] = isOptional;
        starts[++count] = end;
    }

    /** Finds which of the latest moves lead to a state that is stored already. */
    void lookUp(ByteTable states) {
        while (lookedUp < count) {
            int batch = Math.min(BATCH, count - lookedUp);
            for (int i = 0; i < batch; i++) {
                hashes[i] = ByteTable.hash(bytes, starts[lookedUp + i], stateLengths[lookedUp + i]);
            }
            warmth = states.warm(hashes, batch);
            for (int i = 0; i < batch; i++, lookedUp++) {
                targets[lookedUp] = states.find(bytes, starts[lookedUp], stateLengths[lookedUp], hashes[i]);
            }
        }
    }

    /** Makes these moves, as if {@code space} had followed them itself. */
    void handOver(int from, int to, Space space, Transitions transitions) {
        for (int move = from; move < to; move++) {
            if (targets[move] != NEW) {
                transitions.resolve(transitions.reserve(optional[move]), targets[move]);
                continue;
            }
            int heap = starts[move] + stateLengths[move];
            space.numberHeap(bytes, starts[move], heap, starts[move + 1] - heap);
            space.arrive(bytes, starts[move], stateLengths[move], optional[move], transitions);
        }
    }
}
