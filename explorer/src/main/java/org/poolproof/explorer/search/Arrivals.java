package org.poolproof.explorer.search;

/** Successors that wait to be looked up together, since each look-up alone would wait for main memory. */
final class Arrivals {
    private static final int BATCH = 128;

    private final byte[] bytes = new byte[2 * ByteTable.MAX_LENGTH + ByteTable.SLACK];
    private final int[] starts = new int[BATCH + 1];
    private final long[] hashes = new long[BATCH];
    private final int[] moves = new int[BATCH];
    private int count;

    @SuppressWarnings("UnusedVariable") // Storing the sum is what keeps the warming loads.
    private int warmth;

    void add(byte[] state, int from, int length, int move) {
        System.arraycopy(state, from, bytes, starts[count], length);
        hashes[count] = ByteTable.hash(state, from, length);
        moves[count] = move;
        starts[count + 1] = starts[count] + length;
        count++;
    }

    boolean isFull() {
        return count == BATCH || starts[count] > ByteTable.MAX_LENGTH;
    }

    void storeIn(ByteTable states, Transitions transitions) {
        warmth = states.warm(hashes, count);
        for (int i = 0; i < count; i++) {
            transitions.resolve(moves[i], states.intern(bytes, starts[i], starts[i + 1] - starts[i], hashes[i]));
        }
        count = 0;
    }
}
