package org.poolproof.explorer.vm;

import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod.Kind;

/**
 * Java's memory model, for one execution. The first search is sequentially consistent and only notes each access that could
 * race. If two do, the second keeps {@link Views}.
 *
 * <p>The accesses of the user's code, and of the atomics and plain classes of the JDK that it calls, are ordered as they say. The
 * JDK's concurrent classes and the models are trusted: they read the latest write, and acquire and release as they go.
 */
public final class MemoryModel {
    private final Execution run;
    private final @Nullable HeapObject root;
    private @Nullable Views views;

    MemoryModel(Execution run) {
        this.run = run;
        root = run.isStep() ? run.machine().views : null;
    }

    /** Whether threads may see different things. */
    boolean isWeak() {
        return root != null && run.thread.top().kind != Kind.GHOST;
    }

    private Views views() {
        if (views == null) {
            views = new Views(run, Objects.requireNonNull(root));
        }
        return views;
    }

    private Publications publications() {
        return new Publications(run, views());
    }

    /** Notes the access that the step is about. */
    void touch(HeapObject object, int slot, Location location, boolean writes, Order order) {
        int binding = bindingOf(object);
        if (run.machine().subject().memory() != Subject.Memory.SC
                && root == null
                && binding >= 0
                && !Authors.isCacheOfTheJdk(location.field)
                && Authors.isUsers(run, object)) {
            HeapObject lock = run.step().tookLock && !run.thread.held.isEmpty()
                    ? run.thread.held.get(run.thread.held.size() - 1)
                    : null;
            String name = location.field == null
                    ? "an element"
                    : location.field.owner().simpleName() + "." + location.field.name();
            run.step().touch = new Touch(
                    binding,
                    slot,
                    writes,
                    order == Order.VOLATILE,
                    lock == null || lock.isConfined() ? -1 : bindingOf(lock),
                    "the " + order.label() + (writes ? " write of " : " read of ") + name + " at " + run.position());
        }
    }

    private static int bindingOf(HeapObject object) {
        return object.isPinned() ? object.root : object.number;
    }

    /** An overwritten value to read in place of the latest; or null. */
    @Nullable
    Object read(HeapObject object, int slot, Location location, Order order, boolean raced) {
        if (!isWeak() || (!location.written && object.isPinned())) {
            return null;
        }
        if (!Authors.isUsers(run, object)) {
            if (location.written && synchronises(order, raced)) {
                views().readLatest(object, slot, Order.VOLATILE);
            }
            return null;
        }
        noteOrder(location, order, raced);
        if (raced && order == Order.VOLATILE && views().isAhead()) {
            noteEarlyRead(location);
        }
        return afterRead(object, slot, views().read(object, slot, order));
    }

    /** As {@link #read}, for an update. What follows an overwritten value goes to {@link #updateEarlier}. */
    @Nullable
    Object readToUpdate(
            HeapObject object, int slot, Location location, Order order, boolean raced, Predicate<Object> fails) {
        if (!isWeak()) {
            return null;
        }
        if (!Authors.isUsers(run, object)) {
            views().readLatest(object, slot, Order.VOLATILE);
            return null;
        }
        noteOrder(location, order, raced);
        Order reading = order.acquires() ? order : Order.OPAQUE;
        if (location.watched) {
            views().readLatest(object, slot, reading);
            return afterRead(object, slot, null);
        }
        return afterRead(object, slot, views().readToUpdate(object, slot, reading, fails));
    }

    void updateEarlier(Object value, Order order) {
        views().updateEarlier(value, order);
    }

    private @Nullable Object afterRead(HeapObject object, int slot, @Nullable Object stale) {
        if (views().wasUnordered()) {
            publications().gotByARace(stale != null ? stale : run.heap().get(object, slot));
        }
        return stale;
    }

    /** Returns whether the write is the latest, and so belongs in the heap. */
    boolean write(
            HeapObject object,
            int slot,
            Location location,
            Object old,
            Object value,
            Order order,
            boolean updates,
            boolean raced) {
        if (!isWeak()) {
            return true;
        }
        boolean users = Authors.isUsers(run, object);
        if (users) {
            noteOrder(location, order, raced);
        }
        if (users ? order.releases() : synchronises(order, raced)) {
            publications().shareOwn();
        }
        if (value instanceof HeapObject shared) {
            publications().share(shared, users && location.relaxed && !order.releases());
        }
        if (users
                && location.relaxed
                && !updates
                && !location.watched
                && views().writeEarlier(object, slot, value, order)) {
            return false;
        }
        if (users || location.relaxed || synchronises(order, raced)) {
            views().write(
                            object,
                            slot,
                            location.relaxed || location.readEarly ? old : null,
                            users ? order : Order.VOLATILE,
                            updates || !users);
        }
        return true;
    }

    private boolean synchronises(Order order, boolean raced) {
        return order != Order.PLAIN || raced || run.thread.top().kind != Kind.PLAIN;
    }

    /** A location keeps what is overwritten only if it has a racing access that is not volatile. */
    private static void noteOrder(Location location, Order order, boolean raced) {
        if (raced && order != Order.VOLATILE && !location.relaxed) {
            throw Restart.ofStates(() -> location.relaxed = true);
        }
    }

    /** So does one with a volatile read that may pass a racing read before it, as in a seqlock without its fence. */
    private void noteEarlyRead(Location location) {
        Assumptions assumptions = run.machine().assumptions;
        if (!location.readEarly) {
            throw Restart.ofStates(() -> {
                location.readEarly = true;
                assumptions.readsEarly = true;
            });
        }
    }

    /** The constructor of {@code type} has returned to {@code caller}. */
    void constructed(GuestClass type, Frame caller) {
        if (isWeak()
                && caller.depth > 0
                && caller.peek(0) instanceof HeapObject made
                && type.equals(run.heap().typeOf(made))) {
            publications().freeze(made);
        }
    }

    /** The current thread takes a lock, or finds a class initialised. */
    void acquire(HeapObject object, int slot) {
        if (isWeak()) {
            views().readLatest(object, slot, Order.ACQUIRE);
        }
    }

    void release(HeapObject object, int slot) {
        if (isWeak()) {
            publications().shareOwn();
            views().write(object, slot, null, Order.RELEASE, true);
        }
    }

    /** {@code VOLATILE} is a full fence. */
    public void fence(Order order) {
        if (isWeak()) {
            if (order.acquires() && views().missedAWrite()) {
                // The read cannot be moved out of a loop that has the fence in it.
                run.step().markOptional(false);
                run.note(
                        "A plain read that is followed by a fence that acquires was taken to see each write in the end.");
            }
            if (order == Order.VOLATILE && run.isDivisible()) {
                run.step().racing();
            }
            Assumptions assumptions = run.machine().assumptions;
            if (order.acquires() && !assumptions.acquiresByFence) {
                throw Restart.ofStates(() -> assumptions.acquiresByFence = true);
            }
            if (order.releases()) {
                publications().shareOwn();
            }
            views().fence(order);
        }
    }

    /** Before {@code thread} is shared. */
    void start(HeapObject thread) {
        if (root != null) {
            publications().shareOwn();
            publications().share(thread, false);
            views().start(thread);
        }
    }

    /** The step is over, and so may its thread be. */
    void finish(boolean threadEnds) {
        if (root != null && threadEnds) {
            views().end();
        }
        if (views != null) {
            views.store();
        }
    }
}
