package org.poolproof.explorer.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Numbers byte strings in order of arrival. It keeps and compares each in full: a hash only says where to look. */
final class ByteTable {
    /** How many bytes past its length a key's array must have, since keys are hashed a long at a time. */
    static final int SLACK = Long.BYTES;

    static final int MAX_LENGTH = 1 << 14;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int PAGE_BITS = 18;
    private static final int PAGE = 1 << PAGE_BITS;
    private static final int MAX_PAGES = 1 << (Integer.SIZE - PAGE_BITS);

    /** Each entry is its length, in one byte if that is below 128 and else in two, and then its bytes. */
    private final byte[][] pages = new byte[MAX_PAGES][];

    private final IntList addresses = new IntList();
    private int lastPage = -1;
    private int used = PAGE;

    /** An entry's number plus 1 in the bits that index this array, and a part of its hash in the rest; 0 if free. */
    private int[] index = new int[1 << 10];

    /** The number of the first {@code length} bytes of {@code key}, which is {@link #size} if they are new. */
    int intern(byte[] key, int length) {
        return intern(key, 0, length, hash(key, 0, length));
    }

    /**
     * Touches the memory that interning keys with these hashes will need. The loads do not depend on each other, so the
     * processor waits for many at once. The result means nothing, but keeps the loads from being optimised away.
     */
    int warm(long[] hashes, int count) {
        int mask = index.length - 1;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += index[(int) (hashes[i] >>> Integer.SIZE) & mask];
        }
        for (int i = 0; i < count; i++) {
            int entry = index[(int) (hashes[i] >>> Integer.SIZE) & mask];
            if (entry != 0 && (entry & ~mask) == ((int) hashes[i] & ~mask)) {
                int address = addresses.get((entry & mask) - 1);
                sum += pages[address >>> PAGE_BITS][address & (PAGE - 1)];
            }
        }
        return sum;
    }

    int intern(byte[] key, int from, int length, long hash) {
        int mask = index.length - 1;
        int slot = slotOf(key, from, length, hash);
        if (index[slot] != 0) {
            return (index[slot] & mask) - 1;
        }
        int number = addresses.size();
        append(key, from, length);
        index[slot] = ((int) hash & ~mask) | (number + 1);
        if (number > mask - (mask >>> 2)) {
            reindex();
        }
        return number;
    }

    /** As {@link #intern}, but -1 if the key is new. Many threads may do this at once, while none interns. */
    int find(byte[] key, int from, int length, long hash) {
        return (index[slotOf(key, from, length, hash)] & (index.length - 1)) - 1;
    }

    /** Where the key is in the index, or else the free slot where it belongs. */
    private int slotOf(byte[] key, int from, int length, long hash) {
        int mask = index.length - 1;
        int tag = (int) hash & ~mask;
        int slot = (int) (hash >>> Integer.SIZE) & mask;
        for (int entry; (entry = index[slot]) != 0; slot = (slot + 1) & mask) {
            if ((entry & ~mask) == tag && matches((entry & mask) - 1, key, from, length)) {
                break;
            }
        }
        return slot;
    }

    /** Copies an entry to the start of {@code target}, and returns its length. */
    int read(int number, byte[] target) {
        int address = addresses.get(number);
        byte[] page = pages[address >>> PAGE_BITS];
        int length = lengthAt(page, address & (PAGE - 1));
        System.arraycopy(page, (address & (PAGE - 1)) + headerOf(length), target, 0, length);
        return length;
    }

    int size() {
        return addresses.size();
    }

    long bytes() {
        return (lastPage + 1L) * PAGE + addresses.bytes() + (long) Integer.BYTES * index.length;
    }

    /** What its next growth will add. */
    long headroom() {
        return (long) Integer.BYTES * index.length;
    }

    boolean isNearlyFull() {
        return lastPage >= MAX_PAGES - 256;
    }

    private boolean matches(int number, byte[] key, int from, int length) {
        int address = addresses.get(number);
        byte[] page = pages[address >>> PAGE_BITS];
        int start = (address & (PAGE - 1)) + headerOf(length);
        return lengthAt(page, address & (PAGE - 1)) == length
                && Arrays.equals(page, start, start + length, key, from, from + length);
    }

    private void append(byte[] key, int from, int length) {
        if (used + headerOf(length) + length + SLACK > PAGE) {
            pages[++lastPage] = new byte[PAGE];
            used = 0;
        }
        byte[] page = pages[lastPage];
        addresses.add(lastPage << PAGE_BITS | used);
        if (headerOf(length) == 2) {
            page[used++] = (byte) ~(length >>> Byte.SIZE);
        }
        page[used++] = (byte) length;
        System.arraycopy(key, from, page, used, length);
        used += length;
    }

    private static int headerOf(int length) {
        return length <= Byte.MAX_VALUE ? 1 : 2;
    }

    private static int lengthAt(byte[] page, int offset) {
        return page[offset] >= 0 ? page[offset] : ~page[offset] << Byte.SIZE | Byte.toUnsignedInt(page[offset + 1]);
    }

    private void reindex() {
        int slots = 2 * index.length;
        // The old index goes first, so that the two are never in memory together.
        index = new int[0];
        int[] larger = new int[slots];
        int mask = slots - 1;
        for (int number = 0; number < addresses.size(); number++) {
            int address = addresses.get(number);
            byte[] page = pages[address >>> PAGE_BITS];
            int length = lengthAt(page, address & (PAGE - 1));
            long hash = hash(page, (address & (PAGE - 1)) + headerOf(length), length);
            int slot = (int) (hash >>> Integer.SIZE) & mask;
            while (larger[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            larger[slot] = ((int) hash & ~mask) | (number + 1);
        }
        index = larger;
    }

    static long hash(byte[] bytes, int start, int length) {
        long hash = length;
        int whole = length & -Long.BYTES;
        for (int offset = 0; offset < whole; offset += Long.BYTES) {
            hash = mix(hash ^ (long) LONGS.get(bytes, start + offset));
        }
        long tail = (long) LONGS.get(bytes, start + whole) & ((1L << (Byte.SIZE * (length - whole))) - 1);
        return mix(mix(hash ^ tail));
    }

    static long mix(long value) {
        long product = value * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }
}
