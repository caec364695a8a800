package org.poolproof.executor.queue;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The slots at positions {@code start} up to {@code end}. A slot is used once: it is null, then an element, then
 * {@linkplain #isGone gone}. While it is being drained, a {@link Claim} stands in for the element. Every access here is volatile.
 */
final class Segment {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final VarHandle NEXT;
    private static final VarHandle REMOVALS_BEGUN;
    private static final VarHandle HOLES;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            NEXT = lookup.findVarHandle(Segment.class, "next", Segment.class);
            REMOVALS_BEGUN = lookup.findVarHandle(Segment.class, "removalsBegun", int.class);
            HOLES = lookup.findVarHandle(Segment.class, "holes", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final long start;
    final long end;
    private final @Nullable Object[] slots;

    /** Null in the last segment, and this segment itself once the head has left it. */
    volatile @Nullable Segment next;

    // Counted before and after each removal, so the true number of removed slots lies between the two. Once the head
    // has collected the holes, their count is negative.
    private volatile int removalsBegun;
    private volatile int holes;

    Segment(long start, int length) {
        this.start = start;
        this.end = start + length;
        this.slots = new Object[length];
    }

    boolean covers(long position) {
        return start <= position && position < end;
    }

    @Nullable
    Object get(long position) {
        return SLOT.getVolatile(slots, (int) (position - start));
    }

    /**
     * Whether a slot's content says that its element has been taken or removed. The mark is the array itself: a store
     * that points out of an old array would take the slow path of the collector's write barrier.
     */
    @SuppressWarnings("ReferenceEquality")
    boolean isGone(@Nullable Object content) {
        return content == slots;
    }

    boolean fill(long position, Object element) {
        return SLOT.compareAndSet(slots, (int) (position - start), (Object) null, element);
    }

    /** Takes the oldest element of the queue, unless another thread got it first. */
    boolean take(long position, Object element) {
        return SLOT.compareAndSet(slots, (int) (position - start), element, slots);
    }

    /** Puts a claim in an element's place, or the element back. */
    boolean replace(long position, Object expected, Object content) {
        return SLOT.compareAndSet(slots, (int) (position - start), expected, content);
    }

    /** Takes an element out of turn, unless another thread got it first. {@link #countHole} must follow if it did. */
    boolean remove(long position, Object element) {
        REMOVALS_BEGUN.getAndAdd(this, 1);
        return take(position, element);
    }

    /** False if the head has collected the holes already, without this one. */
    boolean countHole() {
        return (int) HOLES.getAndAdd(this, 1) >= 0;
    }

    /** The holes counted so far. Is called once, by the thread that moves the head off this segment. */
    int collectHoles() {
        return (int) HOLES.getAndAdd(this, Integer.MIN_VALUE);
    }

    int holes() {
        return holes;
    }

    boolean isAllHoles() {
        return holes == slots.length;
    }

    /**
     * Counts this segment's elements at positions {@code from} up to {@code to}. The caller has seen that those slots
     * were filled, and that none of them had been taken in turn.
     */
    int count(long from, long to) {
        if (from <= start && end <= to) {
            int known = holes;
            if (known == removalsBegun) {
                return slots.length - known;
            }
        }
        int count = 0;
        for (long position = Math.max(from, start); position < Math.min(to, end); position++) {
            if (!isGone(get(position))) {
                count++;
            }
        }
        return count;
    }

    /** Adds a segment after this one, unless another thread has. */
    void append() {
        relink(null, new Segment(end, slots.length));
    }

    void relink(@Nullable Segment expected, Segment replacement) {
        NEXT.compareAndSet(this, expected, replacement);
    }
}
