package org.poolproof.executor.queue;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Collection;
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
 *
 * <p>Only an offer, a drain and a {@link Cursor} allocate, each before it changes anything.
 */
final class Slots<E> {
    private static final int SIZE_ATTEMPTS = 8;

    private static final VarHandle HEAD;
    private static final VarHandle TAIL;
    private static final VarHandle LAST_HOLE;
    private static final VarHandle HOLES_AHEAD;
    private static final VarHandle UPDATES_BEGUN;
    private static final VarHandle UPDATES_ENDED;
    private static final VarHandle FILLED_BELOW;
    private static final VarHandle ROOM_BELOW;
    private static final VarHandle GONE_BELOW;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            HEAD = lookup.findVarHandle(Slots.class, "head", Segment.class);
            TAIL = lookup.findVarHandle(Slots.class, "tail", Segment.class);
            LAST_HOLE = lookup.findVarHandle(Slots.class, "lastHole", long.class);
            HOLES_AHEAD = lookup.findVarHandle(Slots.class, "holesAhead", long.class);
            UPDATES_BEGUN = lookup.findVarHandle(Slots.class, "updatesBegun", long.class);
            UPDATES_ENDED = lookup.findVarHandle(Slots.class, "updatesEnded", long.class);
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

    /** The holes from the head segment on. It is exact while as many updates of it have ended as have begun. */
    private volatile long holesAhead;

    private volatile long updatesBegun;
    private volatile long updatesEnded;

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
        if (found instanceof Claim claim) {
            claim.awaitAnswer();
            return false;
        }
        if (segment.take(position, found)) {
            GONE_BELOW.setRelease(this, position + 1);
            return true;
        }
        BackOff.afterLostPoll();
        return false;
    }

    /** Moves the oldest element to {@code sink}, and leaves it if that throws. False if there is none. */
    boolean moveOldestTo(Collection<? super E> sink) {
        while (true) {
            Cursor oldest = new Cursor();
            E element = oldest.next();
            if (element == null) {
                return false;
            }
            Claim claim = new Claim(element);
            synchronized (claim) {
                if (oldest.segment.replace(oldest.position, element, claim)) {
                    move(oldest.segment, oldest.position, claim, sink);
                    return true;
                }
            }
            if (oldest.segment.get(oldest.position) instanceof Claim other) {
                other.awaitAnswer();
            }
        }
    }

    private void move(Segment segment, long position, Claim claim, Collection<? super E> sink) {
        try {
            sink.add(element(claim));
        } catch (Throwable refusal) {
            segment.replace(position, claim, claim.element);
            throw refusal;
        }
        segment.take(position, claim);
        GONE_BELOW.setRelease(this, position + 1);
        // Nobody may be polling, and the segments that have been drained must not pile up.
        leaveSegmentsBelow(position);
    }

    @Nullable
    E peek() {
        Segment segment = head;
        for (long position = goneBelow; segment != null; segment = after(segment)) {
            for (position = Math.max(position, segment.start); position < segment.end; position++) {
                Object found = segment.get(position);
                if (!segment.isGone(found)) {
                    return found == null ? null : element(found);
                }
            }
        }
        return null;
    }

    boolean hasRoom() {
        return hasRoomAt(firstNull());
    }

    /** Exact, unless offers overtake every attempt. Then it leaves out those made during the last one, but is not 0. */
    int size() {
        long end = firstNull();
        for (int attempt = 1; ; attempt++) {
            int count = countBelow(end);
            long counted = end;
            end = firstNull();
            // With no offer meanwhile the size only fell, by one at a time, so at some moment it was the count.
            if (end == counted) {
                return count;
            }
            if (attempt == SIZE_ATTEMPTS) {
                return Math.max(count, 1);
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
        Segment segment = head;
        for (long position = goneBelow; segment != null; segment = after(segment)) {
            for (position = Math.max(position, segment.start); position < segment.end; position++) {
                if (position >= end) {
                    return 0;
                }
                if (!segment.isGone(segment.get(position))) {
                    return lastHole < position ? (int) (end - position) : countAmongHoles(segment, position, end);
                }
            }
        }
        return 0;
    }

    /** Subtracts the holes if their number holds still, and otherwise asks each segment. */
    private int countAmongHoles(Segment first, long oldest, long end) {
        if (first.end < end) {
            leaveSegmentsBelow(oldest);
            long updates = updatesEnded;
            int own = first.holes();
            long later = end - first.end - (holesAhead - own);
            int count = own == 0 ? (int) (first.end - oldest) : first.count(oldest, end);
            if (head == first && lastHole < end && updatesBegun == updates) {
                return (int) (count + later);
            }
        }
        int count = 0;
        for (Segment segment = first; segment != null && segment.start < end; segment = after(segment)) {
            count += segment.count(oldest, end);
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

    /** Moves the head up to {@code position}. The caller has seen that slot filled, and all below it gone. */
    private void leaveSegmentsBelow(long position) {
        for (Segment segment = head; segment.end <= position; segment = head) {
            advanceHead(segment);
        }
    }

    private @Nullable Segment advanceHead(Segment spent) {
        Segment next = after(spent);
        if (next == null) {
            return null;
        }
        if (lastHole < spent.start) {
            moveHead(spent, next);
            return next;
        }
        UPDATES_BEGUN.getAndAdd(this, 1L);
        // The segments that were unlinked between the two held only holes.
        endUpdate(moveHead(spent, next) ? -(spent.collectHoles() + next.start - spent.end) : 0);
        return next;
    }

    private boolean moveHead(Segment spent, Segment next) {
        if (!HEAD.compareAndSet(this, spent, next)) {
            return false;
        }
        // Otherwise one spent segment, held by an iterator or by the old generation, would hold all later ones.
        spent.next = spent;
        return true;
    }

    private void endUpdate(long moreHoles) {
        HOLES_AHEAD.getAndAdd(this, moreHoles);
        UPDATES_ENDED.getAndAdd(this, 1L);
    }

    /** Takes out the oldest element that {@code target} equals. */
    boolean remove(Object target) {
        Segment segment = head;
        for (long position = goneBelow; segment != null; segment = after(segment)) {
            for (position = Math.max(position, segment.start); position < segment.end; position++) {
                Object found = segment.get(position);
                if (found == null) {
                    return false;
                }
                if (!segment.isGone(found) && target.equals(element(found)) && makeHole(segment, position)) {
                    if (segment.isAllHoles()) {
                        unlinkHoles(head, segment.end);
                    }
                    return true;
                }
            }
        }
        return false;
    }

    /** Takes an element out of turn, unless it has left already. */
    private boolean makeHole(Segment segment, long position) {
        // Before the hole is made: a count that does not see this write takes the slot for an element.
        long last;
        do {
            last = lastHole;
        } while (last < position && !LAST_HOLE.compareAndSet(this, last, position));
        for (Object found; (found = segment.get(position)) != null && !segment.isGone(found); ) {
            if (found instanceof Claim claim) {
                claim.awaitAnswer();
                continue;
            }
            UPDATES_BEGUN.getAndAdd(this, 1L);
            boolean removed = segment.remove(position, found);
            endUpdate(removed && segment.countHole() ? 1 : 0);
            if (removed) {
                return true;
            }
        }
        return false;
    }

    /**
     * Drops the segments that hold only holes, which would pile up behind an element that nobody takes. The last
     * segment stays, for offers to append to. It goes in a later pass, as does one that a racing pass links in again.
     * Returns the segment from which a pass over the slots beyond {@code end} may go on.
     */
    private Segment unlinkHoles(Segment from, long end) {
        Segment kept = from;
        Segment segment;
        while ((segment = after(kept)) != null && segment.start < end) {
            Segment next = segment.next;
            if (segment.isAllHoles() && next != null && next != segment && kept.next == segment) {
                kept.relink(segment, next);
            } else {
                kept = segment;
            }
        }
        return kept;
    }

    @SuppressWarnings("unchecked") // a slot that is neither null nor gone was filled by offer(E)
    private E element(Object found) {
        return (E) (found instanceof Claim claim ? claim.element : found);
    }

    /** A walk over the elements, oldest first. */
    final class Cursor {
        // Where the element last returned was found.
        Segment segment = head;
        long position = Math.max(goneBelow, segment.start) - 1;

        /** How far this walk's removals have been cleared away, so that none of them starts at the head again. */
        private Segment unlinkedUpTo = segment;

        /** Takes out an element that this walk has passed, unless it has left already. */
        boolean remove(Segment holder, long at) {
            if (!makeHole(holder, at)) {
                return false;
            }
            if (holder.isAllHoles()) {
                unlinkedUpTo = unlinkHoles(unlinkedUpTo, holder.end);
            }
            return true;
        }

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
