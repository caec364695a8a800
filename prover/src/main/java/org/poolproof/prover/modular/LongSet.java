package org.poolproof.prover.modular;

import java.util.Arrays;

/** A set of longs that are not negative, which keeps the order in which they came. */
final class LongSet {
    private long[] members = new long[4];
    private int[] table = new int[8];
    private int size;

    int size() {
        return size;
    }

    long get(int position) {
        return members[position];
    }

    /** The position of a value, which is added if it is new. */
    int number(long value) {
        int known = table[slotOf(value)];
        return known == 0 && add(value) ? size - 1 : known - 1;
    }

    boolean add(long value) {
        int slot = slotOf(value);
        if (table[slot] != 0) {
            return false;
        }
        members[size++] = value;
        table[slot] = size;
        if (size == members.length) {
            members = Arrays.copyOf(members, 2 * size);
            table = new int[4 * size];
            for (int position = 0; position < size; position++) {
                table[slotOf(members[position])] = position + 1;
            }
        }
        return true;
    }

    private int slotOf(long value) {
        int mask = table.length - 1;
        int slot = (int) ((value * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
        while (table[slot] != 0 && members[table[slot] - 1] != value) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
