package org.poolproof.executor.queue;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The lock-free half of the queue: an endless row of slots, numbered from 0 and stored in linked segments.
 *
 * <p>An offer fills the first null slot, and a poll or a removal marks an element as gone. Each is one CAS on
 * the slot, and takes effect there. No slot is reserved first, so a stalled thread leaves nothing for others to wait
 * on. Two facts follow, and the rest leans on them:
 *
 * <ul>
 *   <li>The filled slots are a prefix of the row. A reader who finds a null has passed every element there is.
 *   <li>A slot never goes back, so "all slots below here are filled" (or gone) stays true for ever. The head, the tail
 *       and the three hints are statements of that kind. A stale one costs a longer walk, never a wrong answer.
 * </ul>
 */
final class Slots<E> {
    private static final int SIZE_ATTEMPTS = 8;

    private static final VarHandle HEAD;
    private static final VarHandle TAIL;
    private static final VarHandle LAST_HOLE;
    private static final VarHandle FILLED_BELOW;
    private static final VarHandle ROOM_BELOW;
    private static final VarHandle GONE_BELOW;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            HEAD = lookup.findVarHandle(Slots.class, "head", Segment.class);
            TAIL = lookup.findVarHandle(Slots.class, "tail", Segment.class);
            LAST_HOLE = lookup.findVarHandle(Slots.class, "lastHole", long.class);
            FILLED_BELOW = lookup.findVarHandle(Slots.class, "filledBelow", long.class);
            ROOM_BELOW = lookup.findVarHandle(Slots.class, "roomBelow", long.class);
            GONE_BELOW = lookup.findVarHandle(Slots.class, "goneBelow", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    final int capacity;

    /** Every slot before this segment is gone. */
    private volatile Segment head;

    /** Every slot before this segment has been filled. */
    private volatile Segment tail;

    /** No removal has begun beyond this position. */
    private volatile long lastHole = -1;

    // The hints. Producers write the first two and consumers the third, so each side has a cache line to itself.
    @SuppressWarnings("unused") // padding
    private long a0, a1, a2, a3, a4, a5, a6, a7;

    private volatile long filledBelow;
    private volatile long roomBelow;

    @SuppressWarnings("unused") // padding
    private long b0, b1, b2, b3, b4, b5, b6, b7;

    private volatile long goneBelow;

    @SuppressWarnings("unused") // padding
    private long c0, c1, c2, c3, c4, c5, c6, c7;

    Slots(int capacity, int segmentLength) {
        Segment first = new Segment(0, segmentLength);
        this.capacity = capacity;
        this.roomBelow = capacity;
        this.head = first;
        this.tail = first;
    }

    /** Adds the element, unless the queue is full. The hints are nearly always right, and this part gets inlined. */
    boolean offer(E element) {
        Segment segment = tail;
        long position = filledBelow;
        return (segment.covers(position) && position < roomBelow && tryFill(segment, position, element))
                || walkAndOffer(element);
    }

    private boolean walkAndOffer(E element) {
        Segment segment = tail;
        long position = Math.max(filledBelow, segment.start);
        while (true) {
            if (position >= segment.end) {
                segment = advanceTail(segment);
                position = Math.max(position, segment.start);
            } else if (segment.get(position) != null) {
                position++;
            } else if (!hasRoomAt(position)) {
                return false;
            } else if (tryFill(segment, position, element)) {
                return true;
            } else {
                position = Math.max(position, filledBelow);
            }
        }
    }

    private boolean tryFill(Segment segment, long position, E element) {
        if (segment.fill(position, element)) {
            FILLED_BELOW.setRelease(this, position + 1);
            return true;
        }
        BackOff.afterLostOffer();
        return false;
    }

    /** Takes the oldest element, or returns null if there is none. Split in two for the same reason as an offer. */
    @Nullable
    E poll() {
        Segment segment = head;
        long position = goneBelow;
        if (segment.covers(position)) {
            Object found = segment.get(position);
            if (found == null) {
                return null;
            }
            if (!segment.isGone(found) && tryTake(segment, position, found)) {
                return element(found);
            }
        }
        return walkAndPoll();
    }

    private @Nullable E walkAndPoll() {
        Segment segment = head;
        long position = Math.max(goneBelow, segment.start);
        while (true) {
            if (position >= segment.end) {
                segment = advanceHead(segment);
                if (segment == null) {
                    break;
                }
                position = Math.max(position, segment.start);
                continue;
            }
            Object found = segment.get(position);
            if (found == null) {
                break;
            } else if (segment.isGone(found)) {
                position++;
            } else if (tryTake(segment, position, found)) {
                return element(found);
            } else {
                position = Math.max(position, goneBelow);
            }
        }
        // Spare the next poll the holes that this one walked over.
        GONE_BELOW.setRelease(this, position);
        return null;
    }

    private boolean tryTake(Segment segment, long position, Object found) {
        if (segment.take(position, found)) {
            GONE_BELOW.setRelease(this, position + 1);
            return true;
        }
        BackOff.afterLostPoll();
        return false;
    }

    @Nullable
    E peek() {
        return new Cursor().next();
    }

    boolean hasRoom() {
        return hasRoomAt(firstNull());
    }

    /** Exact, unless offers overtake every attempt. Then it leaves out those made during the last one. */
    int size() {
        long end = firstNull();
        for (int attempt = 1; ; attempt++) {
            int count = countBelow(end);
            long counted = end;
            end = firstNull();
            // With no offer meanwhile the size only fell, by one at a time, so at some moment it was the count.
            if (end == counted || attempt == SIZE_ATTEMPTS) {
                return count;
            }
        }
    }

    /** A number of polls that is enough to take every element that was queued when this call began. */
    int backlog() {
        return countBelow(firstNull());
    }

    /**
     * Whether the slot just seen to be null may be filled. False means that the queue was full when it was seen. True
     * holds until the slot is filled, since until then elements can only leave.
     */
    private boolean hasRoomAt(long position) {
        if (position < roomBelow) {
            return true;
        }
        int room = capacity - countBelow(position);
        if (room == 0) {
            return false;
        }
        ROOM_BELOW.setRelease(this, position + room);
        return true;
    }

    /**
     * Counts the elements below {@code end}, where all slots have been filled. The result is at most their number when
     * the call began, and at least their number when it returns.
     */
    private int countBelow(long end) {
        Cursor oldest = new Cursor();
        if (oldest.next() == null || oldest.position >= end) {
            return 0;
        }
        if (lastHole < oldest.position) {
            return (int) (end - oldest.position);
        }
        int count = 0;
        for (Segment segment = oldest.segment; segment != null && segment.start < end; segment = after(segment)) {
            count += segment.count(oldest.position, end);
        }
        return count;
    }

    private long firstNull() {
        long position = filledBelow;
        for (Segment segment = tail; segment != null; segment = after(segment)) {
            for (position = Math.max(position, segment.start); position < segment.end; position++) {
                if (segment.get(position) == null) {
                    return position;
                }
            }
        }
        return position;
    }

    /** Where a walk goes on from the end of a segment, or null after the last. It skips only slots that are gone. */
    private @Nullable Segment after(Segment segment) {
        Segment next = segment.next;
        return next == segment ? head : next;
    }

    private Segment advanceTail(Segment filled) {
        Segment next;
        while ((next = after(filled)) == null) {
            filled.append();
        }
        TAIL.compareAndSet(this, filled, next);
        return next;
    }

    private @Nullable Segment advanceHead(Segment spent) {
        Segment next = after(spent);
        if (next != null && HEAD.compareAndSet(this, spent, next)) {
            // Otherwise one spent segment, held by an iterator or by the old generation, would hold all later ones.
            spent.next = spent;
        }
        return next;
    }

    /** Takes an element out of turn, unless it has left already. */
    boolean remove(Segment segment, long position, E element) {
        // Before the hole is made: a count that does not see this write takes the slot for an element.
        long last;
        do {
            last = lastHole;
        } while (last < position && !LAST_HOLE.compareAndSet(this, last, position));
        if (!segment.remove(position, element)) {
            return false;
        }
        if (segment.isAllHoles()) {
            unlinkHolesBelow(segment.end);
        }
        return true;
    }

    /**
     * Drops the segments that hold only holes, which would pile up behind an element that nobody takes. The last
     * segment stays, for offers to append to. It goes in a later pass, as does one that a racing pass links in again.
     */
    private void unlinkHolesBelow(long end) {
        Segment kept = head;
        Segment segment;
        while ((segment = after(kept)) != null && segment.start < end) {
            Segment next = segment.next;
            if (segment.isAllHoles() && next != null && next != segment && kept.next == segment) {
                kept.relink(segment, next);
            } else {
                kept = segment;
            }
        }
    }

    @SuppressWarnings("unchecked") // a slot that is neither null nor gone was filled by offer(E)
    private E element(Object found) {
        return (E) found;
    }

    /** A walk over the elements, oldest first, that writes nothing shared. */
    final class Cursor {
        // Where the element last returned was found.
        Segment segment = head;
        long position = Math.max(goneBelow, segment.start) - 1;

        /** Moves to the next element. Returns null, and must not be called again, if there is none. */
        @Nullable
        E next() {
            position++;
            while (true) {
                if (position >= segment.end) {
                    Segment next = after(segment);
                    if (next == null) {
                        return null;
                    }
                    segment = next;
                    position = Math.max(position, segment.start);
                    continue;
                }
                Object found = segment.get(position);
                if (!segment.isGone(found)) {
                    return found == null ? null : element(found);
                }
                position++;
            }
        }
    }
}
