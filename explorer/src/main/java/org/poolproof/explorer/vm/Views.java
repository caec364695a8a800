package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.value.Values;

/**
 * What Java's memory model adds to a state: the overwritten values that some thread may still read. The heap holds each
 * slot's latest write. A view is the set of overwritten values that it rules out, a bit each, so views are joined by or.
 *
 * <p>Each write carries a view. A thread has three: what it has seen, what an acquire fence would add, and what it had seen
 * at its last release fence. Volatile accesses and full fences share one more. All of this is stored in the elements of
 * one root, and is empty whenever every thread has seen every write.
 *
 * <p>A plain access may pass a volatile one. So once a thread has read a write that is not
 * ordered before it, its next volatile read may take any place in the order of volatile accesses since its last one.
 */
final class Views {
    /** The most overwritten values of one slot that are kept. */
    static final int HISTORY = 3;

    private static final int MAX_STALE = 60;
    private static final String CAPPED = "A thread could read only the oldest and the " + (HISTORY - 1)
            + " latest overwritten values of a variable, and " + MAX_STALE + " in all.";

    /** The order of writes to different slots means nothing, so it must not tell states apart. */
    private static final Comparator<Write> BY_SLOT = Comparator.<Write>comparingInt(
                    write -> write.object.isPinned() ? write.object.number : -1)
            .thenComparingInt(write -> write.slot);

    private static final class Viewer {
        final Object thread;
        long seen;
        long pending;
        long released;

        /** What the shared view was when it last acquired. */
        long floor;

        /** Whether it has since read a write that is not ordered before it. */
        boolean ahead;

        Viewer(Object thread) {
            this.thread = thread;
        }
    }

    /** A write. Those that are overwritten stand in the order of their writing. */
    private static final class Write {
        final HeapObject object;
        final int slot;
        Object value = 0;
        long carried;

        /** Whether the next write is an update that read this one, so that nothing can come between. */
        boolean updated;

        Write(HeapObject object, int slot) {
            this.object = object;
            this.slot = slot;
        }

        boolean isOf(HeapObject other, int otherSlot) {
            return object.equals(other) && slot == otherSlot;
        }
    }

    private final Execution run;
    private final HeapObject root;
    private final List<Viewer> viewers = new ArrayList<>();
    private final List<Write> stale = new ArrayList<>();

    /** The latest writes that carry a view. */
    private final List<Write> latest = new ArrayList<>();

    private long shared;
    private int lastRead;
    private boolean unordered;
    private boolean missedAWrite;

    Views(Execution run, HeapObject root) {
        this.run = run;
        this.root = root;
        Iterator<Object> in = run.heap().elements(root).iterator();
        shared = (Long) in.next();
        for (int left = (Integer) in.next(); left > 0; left--) {
            Viewer viewer = new Viewer(in.next());
            viewer.seen = (Long) in.next();
            viewer.pending = (Long) in.next();
            viewer.released = (Long) in.next();
            viewer.floor = (Long) in.next();
            viewer.ahead = in.next().equals(1);
            viewers.add(viewer);
        }
        for (int left = (Integer) in.next(); in.hasNext(); left--) {
            Write write = new Write((HeapObject) in.next(), (Integer) in.next());
            write.value = in.next();
            write.carried = (Long) in.next();
            write.updated = in.next().equals(1);
            (left > 0 ? stale : latest).add(write);
        }
    }

    /** The elements of the root in a state in which these threads have seen everything. */
    static List<Object> initial(List<GuestThread> threads) {
        List<Object> out = new ArrayList<>(List.of(0L, threads.size()));
        threads.forEach(thread -> out.addAll(List.of(thread.self, 0L, 0L, 0L, 0L, 0)));
        out.add(0);
        return out;
    }

    /** Forgets what no thread can read, and writes the rest back. */
    void store() {
        for (int i = stale.size() - 1; i >= 0; i--) {
            long bit = 1L << i;
            if (viewers.stream().allMatch(viewer -> (viewer.seen & bit) != 0)) {
                forget(i);
            }
        }
        latest.removeIf(write -> write.carried == 0);
        sort();
        Assumptions assumptions = run.machine().assumptions;
        List<Object> out = new ArrayList<>(List.of(shared, viewers.size()));
        viewers.forEach(viewer -> out.addAll(List.of(
                viewer.thread,
                viewer.seen,
                assumptions.acquiresByFence ? viewer.pending | viewer.seen : 0L,
                viewer.released,
                assumptions.readsEarly ? viewer.floor | (viewer.seen & shared) : 0L,
                Values.of(viewer.ahead))));
        out.add(stale.size());
        for (Write write : Stream.concat(stale.stream(), latest.stream()).toList()) {
            out.addAll(List.of(write.object, write.slot, write.value, write.carried, Values.of(write.updated)));
        }
        run.heap().setElements(root, out);
    }

    private void sort() {
        List<Write> before = List.copyOf(stale);
        stale.sort(BY_SLOT);
        latest.sort(BY_SLOT);
        if (!stale.equals(before)) {
            int[] from = stale.stream().mapToInt(before::indexOf).toArray();
            changeViews(view -> {
                long moved = 0;
                for (int i = 0; i < from.length; i++) {
                    moved |= ((view >>> from[i]) & 1) << i;
                }
                return moved;
            });
        }
    }

    /** Each value that the current thread may read, on a path of its own: an overwritten one, or null for the latest. */
    @Nullable
    Object read(HeapObject object, int slot, Order order) {
        return read(object, slot, order, readable(object, slot, order, self().ahead ? self().floor : shared));
    }

    void readLatest(HeapObject object, int slot, Order order) {
        read(object, slot, order, List.of());
    }

    /**
     * As {@link #read}, for an update, which may come before a write that the current thread has not seen. No two updates
     * follow one write, so one that has its update is read only if this one then {@code fails}.
     */
    @Nullable
    Object readToUpdate(HeapObject object, int slot, Order order, Predicate<Object> fails) {
        return read(
                object,
                slot,
                order,
                readable(object, slot, order, shared).stream()
                        .filter(index -> !stale.get(index).updated || fails.test(stale.get(index).value))
                        .toList());
    }

    /** Puts {@code value} directly after the overwritten one that was just read. */
    void updateEarlier(Object value, Order order) {
        Write read = stale.get(lastRead);
        read.updated = true;
        insertAfter(lastRead, value, order, read.carried);
    }

    private @Nullable Object read(HeapObject object, int slot, Order order, List<Integer> open) {
        Viewer self = self();
        int way = run.choose(open.size() + 1);
        int index = way == 0 ? stale.size() : open.get(open.size() - way);
        lastRead = index;
        long passed = bitsOf(object, slot) & ((1L << index) - 1);
        long carried = (way == 0 ? latestOf(object, slot) : stale.get(index)).carried;
        unordered = (passed & ~self.seen & (order.acquires() ? ~carried : -1)) != 0;
        // A thread can read its own weaker write while that is still on its way to the others.
        shared |= order == Order.VOLATILE ? passed & ~self.seen : 0;
        self.pending |= passed | carried;
        self.seen |= (order == Order.PLAIN ? 0 : passed) | (order.acquires() ? carried : 0);
        if (order.acquires()) {
            catchUp();
        } else {
            self.ahead |= unordered;
        }
        missedAWrite = way > 0 && order == Order.PLAIN;
        if (way > 0 && order != Order.PLAIN) {
            // Only a plain read may miss a write for ever.
            run.step().markOptional(false);
        }
        return way == 0 ? null : stale.get(index).value;
    }

    /** Whether nothing orders the write that the latest read got before that read. */
    boolean wasUnordered() {
        return unordered;
    }

    /** Whether the latest read was plain, and got an overwritten value. */
    boolean missedAWrite() {
        return missedAWrite;
    }

    /** Whether the current thread's next volatile read may be early. */
    boolean isAhead() {
        return self().ahead;
    }

    private void catchUp() {
        self().floor = shared;
        self().ahead = false;
    }

    /** What the current thread has seen of these objects, every thread has. */
    void settle(Set<HeapObject> objects) {
        for (int i = stale.size() - 1; i >= 0; i--) {
            if (objects.contains(stale.get(i).object) && ((self().seen >>> i) & 1) != 0) {
                forget(i);
            }
        }
    }

    /** Puts a write before one that the current thread has not seen, on each path but one. Returns whether it did. */
    boolean writeEarlier(HeapObject object, int slot, Object value, Order order) {
        List<Integer> open = readable(object, slot, order, shared).stream()
                .filter(index -> !stale.get(index).updated)
                .toList();
        int way = run.choose(open.size() + 1);
        if (way > 0) {
            insertAfter(open.get(way - 1), value, order, 0);
        }
        return way > 0;
    }

    private void insertAfter(int before, Object value, Order order, long inherited) {
        LongUnaryOperator widen = view -> (view & ((2L << before) - 1)) | ((view >>> before) << (before + 1));
        // Whoever has ruled out the write before it has seen one after it.
        changeViews(widen);
        Write write = new Write(stale.get(before).object, stale.get(before).slot);
        write.value = value;
        run.heap().publish(value);
        stale.add(before + 1, write);
        write.carried =
                pass(bitsOf(write.object, write.slot) & ((2L << before) - 1), order) | widen.applyAsLong(inherited);
        trim(write.object, write.slot);
    }

    /** The current thread makes the latest write. {@code old} is null if no thread can read what it overwrites. */
    void write(HeapObject object, int slot, @Nullable Object old, Order order, boolean updates) {
        if (old != null) {
            Write overwritten = new Write(object, slot);
            overwritten.value = old;
            overwritten.carried = latestOf(object, slot).carried;
            overwritten.updated = updates;
            stale.add(overwritten);
            trim(object, slot);
        }
        Write write = latestOf(object, slot);
        write.carried = pass(bitsOf(object, slot), order) | (updates ? write.carried : 0);
    }

    /** A field of an object that the current thread is publishing held {@code zero} before it was first written. */
    void initialised(HeapObject object, int slot, Object zero) {
        write(object, slot, zero, Order.PLAIN, false);
    }

    /** The current thread has written after {@code passed}. Returns the view that its write carries. */
    private long pass(long passed, Order order) {
        Viewer self = self();
        self.seen |= passed;
        shared |= order == Order.VOLATILE ? passed : 0;
        if (order == Order.VOLATILE) {
            catchUp();
        }
        return order.releases() ? self.seen : self.released;
    }

    void fence(Order order) {
        Viewer self = self();
        self.seen |= (order.acquires() ? self.pending : 0) | (order == Order.VOLATILE ? shared : 0);
        shared |= order == Order.VOLATILE ? self.seen : 0;
        self.released = order.releases() ? self.seen : self.released;
        if (order == Order.VOLATILE) {
            catchUp();
        }
    }

    void start(HeapObject thread) {
        Viewer child = new Viewer(thread);
        child.seen = self().seen;
        child.floor = shared;
        viewers.add(child);
    }

    void end() {
        viewers.remove(self());
    }

    /** A volatile access is also at or after {@code bound}. */
    private List<Integer> readable(HeapObject object, int slot, Order order, long bound) {
        long open = bitsOf(object, slot) & ~self().seen & (order == Order.VOLATILE ? ~bound : -1);
        return IntStream.range(0, stale.size())
                .filter(index -> ((open >>> index) & 1) != 0)
                .boxed()
                .toList();
    }

    private long bitsOf(HeapObject object, int slot) {
        long bits = 0;
        for (int i = 0; i < stale.size(); i++) {
            bits |= stale.get(i).isOf(object, slot) ? 1L << i : 0;
        }
        return bits;
    }

    private Write latestOf(HeapObject object, int slot) {
        for (Write write : latest) {
            if (write.isOf(object, slot)) {
                return write;
            }
        }
        latest.add(new Write(object, slot));
        return latest.get(latest.size() - 1);
    }

    private Viewer self() {
        return viewers.stream()
                .filter(viewer -> viewer.thread.equals(run.thread.self))
                .findFirst()
                .orElseThrow();
    }

    private void trim(HeapObject object, int slot) {
        long bits = bitsOf(object, slot);
        if (Long.bitCount(bits) > HISTORY || stale.size() > MAX_STALE) {
            run.note(CAPPED);
            forget(Long.bitCount(bits) > HISTORY ? Long.numberOfTrailingZeros(bits & (bits - 1)) : 0);
        }
    }

    private void forget(int index) {
        stale.remove(index);
        changeViews(view -> (view & ((1L << index) - 1)) | ((view >>> (index + 1)) << index));
    }

    private void changeViews(LongUnaryOperator change) {
        shared = change.applyAsLong(shared);
        for (Viewer viewer : viewers) {
            viewer.seen = change.applyAsLong(viewer.seen);
            viewer.pending = change.applyAsLong(viewer.pending);
            viewer.released = change.applyAsLong(viewer.released);
            viewer.floor = change.applyAsLong(viewer.floor);
        }
        Stream.concat(stale.stream(), latest.stream())
                .forEach(write -> write.carried = change.applyAsLong(write.carried));
    }
}
