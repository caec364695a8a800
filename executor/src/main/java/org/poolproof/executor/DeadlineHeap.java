package org.poolproof.executor;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Entries in order of deadline, and then of submission. It is not thread-safe.
 *
 * <p>An entry keeps one slot for as long as it is held, and a 4-ary heap orders the slots. So a sift moves only
 * primitives: it loads no task, and pays none of the collector's barriers. {@code slots} is a permutation, whose part
 * beyond {@code size} lists the free slots.
 *
 * <p>The newest few entries wait unsorted behind the heap, and join it only when newer ones push them in, or when one
 * of them might be the first. A time-out that is cancelled before then comes and goes in constant time.
 */
final class DeadlineHeap {
    static final int ABSENT = -1;

    private static final int ARITY = 4;
    private static final int MIN_CAPACITY = 4;

    /** These two bound the work that finding the first entry, and giving memory back, can put on one call. */
    private static final int MAX_UNSORTED = 256;

    private static final int MAX_SIZE_TO_SHRINK = 1024;

    /** Keeps the position of a last child within an int. */
    private static final int MAX_CAPACITY = 1 << 29;

    // By position in the heap.
    private long[] deadlines = {};
    private int[] slots = {};

    // By slot.
    private @Nullable Runnable[] entries = {};
    private int[] positions = {};

    private int size;

    /** The positions below this form the heap. */
    private int sorted;

    /** No unsorted entry is due before this. */
    private long unsortedBound = Long.MAX_VALUE;

    int size() {
        return size;
    }

    /** No entry is due before this time. It may be the deadline of one that has left. */
    long nextCheck() {
        return sorted == 0 ? unsortedBound : Math.min(unsortedBound, deadlines[0]);
    }

    /** Whether an entry is due. If so, the first is at position 0, and if not, {@link #nextCheck} is after now. */
    boolean hasDue(long now) {
        if (unsortedBound <= now) {
            sort();
        }
        return sorted > 0 && deadlines[0] <= now;
    }

    /** Brings the first entry to position 0. */
    void sort() {
        for (; sorted < size; sorted++) {
            siftUp(sorted, deadlines[sorted], slots[sorted]);
        }
        unsortedBound = Long.MAX_VALUE;
    }

    @SuppressWarnings("NullAway") // Each position below the size has an entry.
    Runnable get(int position) {
        return entries[slots[position]];
    }

    int positionOf(ScheduledTask<?> task) {
        return task.slot == ABSENT ? ABSENT : positions[task.slot];
    }

    /** A {@link ScheduledTask} must not be in any heap already. */
    void add(Runnable entry, long deadline) {
        if (size == slots.length) {
            grow();
        }
        int slot = slots[size];
        entries[slot] = entry;
        setSlot(entry, slot);
        place(size++, deadline, slot);
        unsortedBound = Math.min(unsortedBound, deadline);
        if (size - sorted > MAX_UNSORTED) {
            siftUp(sorted, deadlines[sorted], slots[sorted]);
            sorted++;
        }
    }

    Runnable removeAt(int position) {
        Runnable entry = get(position);
        int freed = slots[position];
        entries[freed] = null;
        setSlot(entry, ABSENT);
        int hole = position < sorted ? closeHeapOver(position) : position;
        int last = --size;
        if (hole != last) {
            place(hole, deadlines[last], slots[last]);
        }
        slots[last] = freed;
        if (size <= MAX_SIZE_TO_SHRINK && size < slots.length / 8 && slots.length > 16 * MIN_CAPACITY) {
            try {
                shrink();
            } catch (OutOfMemoryError noRoomForACopy) {
                // The heap is as it was, and the caller must get its entry.
            }
        }
        return entry;
    }

    /** Fills a hole in the heap with the heap's last entry, and returns the position that this leaves empty. */
    private int closeHeapOver(int hole) {
        int last = --sorted;
        if (hole != last) {
            long deadline = deadlines[last];
            int slot = slots[last];
            if (hole > 0 && precedes(deadline, slot, parentOf(hole))) {
                siftUp(hole, deadline, slot);
            } else {
                siftDown(hole, deadline, slot);
            }
        }
        return last;
    }

    private void siftUp(int from, long deadline, int slot) {
        int hole = from;
        while (hole > 0 && precedes(deadline, slot, parentOf(hole))) {
            int parent = parentOf(hole);
            place(hole, deadlines[parent], slots[parent]);
            hole = parent;
        }
        place(hole, deadline, slot);
    }

    private void siftDown(int from, long deadline, int slot) {
        int hole = from;
        while (ARITY * hole + 1 < sorted) {
            int child = earliestFrom(ARITY * hole + 1);
            if (precedes(deadline, slot, child)) {
                break;
            }
            place(hole, deadlines[child], slots[child]);
            hole = child;
        }
        place(hole, deadline, slot);
    }

    private int earliestFrom(int firstChild) {
        int earliest = firstChild;
        for (int child = firstChild + 1; child < sorted && child - firstChild < ARITY; child++) {
            if (precedes(deadlines[child], slots[child], earliest)) {
                earliest = child;
            }
        }
        return earliest;
    }

    private static int parentOf(int position) {
        return (position - 1) / ARITY;
    }

    private boolean precedes(long deadline, int slot, int position) {
        long other = deadlines[position];
        return deadline < other || (deadline == other && sequenceOf(slot) < sequenceOf(slots[position]));
    }

    private long sequenceOf(int slot) {
        return entries[slot] instanceof ScheduledTask<?> task ? task.sequence : Long.MAX_VALUE;
    }

    private void place(int position, long deadline, int slot) {
        deadlines[position] = deadline;
        slots[position] = slot;
        positions[slot] = position;
    }

    private static void setSlot(Runnable entry, int slot) {
        if (entry instanceof ScheduledTask<?> task) {
            task.slot = slot;
        }
    }

    private void grow() {
        if (size == MAX_CAPACITY) {
            throw new IllegalStateException("a scheduled pool holds at most " + MAX_CAPACITY + " tasks");
        }
        int capacity = Math.max(MIN_CAPACITY, 2 * size);
        // The length of slots is the capacity, so it changes last: running out of memory leaves the heap whole.
        deadlines = Arrays.copyOf(deadlines, capacity);
        entries = Arrays.copyOf(entries, capacity);
        positions = Arrays.copyOf(positions, capacity);
        slots = Arrays.copyOf(slots, capacity);
        for (int slot = size; slot < capacity; slot++) {
            slots[slot] = slot;
        }
    }

    /** Gives memory back. The slots in use may lie anywhere, so each entry takes its position as its new slot. */
    private void shrink() {
        int capacity = Math.min(slots.length / 4, 2 * MAX_SIZE_TO_SHRINK);
        long[] fewerDeadlines = Arrays.copyOf(deadlines, capacity);
        @Nullable Runnable[] fewerEntries = new Runnable[capacity];
        int[] fewerSlots = new int[capacity];
        int[] fewerPositions = new int[capacity];
        for (int i = 0; i < capacity; i++) {
            fewerSlots[i] = i;
            fewerPositions[i] = i;
        }
        for (int i = 0; i < size; i++) {
            Runnable entry = get(i);
            fewerEntries[i] = entry;
            setSlot(entry, i);
        }
        deadlines = fewerDeadlines;
        entries = fewerEntries;
        slots = fewerSlots;
        positions = fewerPositions;
    }
}
