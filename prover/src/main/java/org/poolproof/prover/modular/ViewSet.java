package org.poolproof.prover.modular;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A set of views, which keeps the order in which they came. For each local state it has a bit for each shared state. */
final class ViewSet {
    private final LongSet locals = new LongSet();
    private final LongSet shareds = new LongSet();
    private final List<BitSet> members = new ArrayList<>();
    private long[] inOrder = new long[1024];
    private int size;

    int size() {
        return size;
    }

    long get(int position) {
        return inOrder[position];
    }

    boolean contains(long view) {
        return sharedStatesOf(view).get(shareds.number(view & ViewPart.SHARED));
    }

    boolean add(long view) {
        if (contains(view)) {
            return false;
        }
        sharedStatesOf(view).set(shareds.number(view & ViewPart.SHARED));
        if (size == inOrder.length) {
            inOrder = Arrays.copyOf(inOrder, 2 * size);
        }
        inOrder[size++] = view;
        return true;
    }

    private BitSet sharedStatesOf(long view) {
        int local = locals.number(view & ~ViewPart.SHARED);
        if (local == members.size()) {
            members.add(new BitSet());
        }
        return members.get(local);
    }
}
