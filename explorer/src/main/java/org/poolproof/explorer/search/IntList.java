package org.poolproof.explorer.search;

import java.util.Arrays;

/** A list of ints that grows a page at a time, so that it never needs its own size again to grow. */
final class IntList {
    private static final int PAGE_BITS = 14;
    private static final int PAGE = 1 << PAGE_BITS;

    private int[][] pages = new int[16][];
    private int size;

    void add(int value) {
        int page = size >>> PAGE_BITS;
        if (page == pages.length) {
            pages = Arrays.copyOf(pages, 2 * page);
        }
        if (pages[page] == null) {
            pages[page] = new int[PAGE];
        }
        pages[page][size++ & (PAGE - 1)] = value;
    }

    int get(int index) {
        return pages[index >>> PAGE_BITS][index & (PAGE - 1)];
    }

    void set(int index, int value) {
        pages[index >>> PAGE_BITS][index & (PAGE - 1)] = value;
    }

    int removeLast() {
        return get(--size);
    }

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    long bytes() {
        return (long) Integer.BYTES * size;
    }
}
