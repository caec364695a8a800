package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestClass.Origin;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod.Kind;
import org.poolproof.explorer.code.Library;
import org.poolproof.explorer.value.Values;

/**
 * Java's memory model, for one execution. The first search is sequentially consistent and only notes each access that could
 * race. If two do, the second keeps {@link Views}.
 *
 * <p>The accesses of the user's code, and of the atomics and plain collections that it calls, are ordered as they say. The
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

    /** Whether the access that is being made is the user's own. */
    boolean isUsers() {
        Frame frame =
                run.innermost(each -> !actsForItsCaller(each.method.owner().source()));
        if (frame == null) {
            return false;
        }
        GuestClass author = frame.method.owner().source();
        if (run.classes().library().trusts(author.name())) {
            run.machine()
                    .notes()
                    .add(
                            "These packages were trusted to order memory as they document: %s.",
                            author.packageName().replace('/', '.'));
            return false;
        }
        return frame.kind == Kind.PLAIN && author.origin() == Origin.USER && !Library.asserts(author.name());
    }

    private static boolean actsForItsCaller(GuestClass type) {
        return type.origin() == Origin.GENERATED
                || type.name().startsWith("java/util/concurrent/atomic/Atomic")
                || type.name().equals("sun/misc/Unsafe")
                || type.packageName().equals("java/util");
    }

    /** Notes the access that the step is about. */
    void touch(HeapObject object, int slot, Location location, boolean writes, Order order) {
        int binding = object.isPinned() ? object.root : object.number;
        if (run.machine().subject().memory() != Subject.Memory.SC && root == null && binding >= 0 && isUsers()) {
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
                    lock != null && lock.isPinned() ? lock : null,
                    "the " + order.label() + (writes ? " write of " : " read of ") + name + " at " + run.position());
        }
    }

    /** An overwritten value to read in place of the latest; or null. */
    @Nullable
    Object read(HeapObject object, int slot, Location location, Order order, boolean raced) {
        if (!isWeak() || !location.written) {
            return null;
        }
        boolean users = isUsers();
        if (users) {
            noteOrder(location, order, raced);
        }
        return users || synchronises(order, raced)
                ? views().read(object, slot, users ? order : Order.VOLATILE, users)
                : null;
    }

    /** The read of an update, which gets the latest write. */
    void readLatest(HeapObject object, int slot, Location location, Order order, boolean raced) {
        if (isWeak()) {
            boolean users = isUsers();
            if (users) {
                noteOrder(location, order, raced);
            }
            views().read(object, slot, !users ? Order.VOLATILE : order.acquires() ? order : Order.OPAQUE, false);
        }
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
        boolean users = isUsers();
        if (users) {
            noteOrder(location, order, raced);
            if (location.relaxed
                    && value instanceof HeapObject published
                    && published.isConfined()
                    && (!order.releases() || location.readRelaxed)) {
                publish(published);
            }
            if (location.relaxed && !updates && !location.watched && views().writeEarlier(object, slot, value, order)) {
                return false;
            }
        }
        if (users || location.relaxed || synchronises(order, raced)) {
            views().write(
                            object,
                            slot,
                            location.relaxed ? old : null,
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
        boolean unordered = order == Order.PLAIN || order == Order.OPAQUE;
        if (raced && order != Order.VOLATILE && (!location.relaxed || (unordered && !location.readRelaxed))) {
            throw Restart.ofStates(() -> {
                location.relaxed = true;
                location.readRelaxed |= unordered;
            });
        }
    }

    /** Without a release and an acquire, a thread may find an object as it was before its constructor ran, but for final fields. */
    private void publish(HeapObject object) {
        List<HeapObject> open = new ArrayList<>(List.of(object));
        for (int next = 0; next < open.size(); next++) {
            HeapObject each = open.get(next);
            GuestClass type = each.loadedType();
            for (int slot = HeapObject.FIRST; slot < each.loadedSlots().length; slot++) {
                GuestField field = type.isArray() ? null : type.instanceFields().get(slot - HeapObject.FIRST);
                Object value = each.loadedSlots()[slot];
                Object zero = Values.zero(
                        field == null
                                ? type.name().charAt(1)
                                : field.descriptor().charAt(0));
                if (!value.equals(zero)
                        && (field == null
                                || (!field.isFinal()
                                        && !field.isVolatile()
                                        && (field.owner().origin() == Origin.USER
                                                || field.owner().packageName().equals("java/util"))))) {
                    views().initialised(each, slot, zero);
                    if (value instanceof HeapObject inner && inner.isConfined() && !open.contains(inner)) {
                        open.add(inner);
                    }
                }
            }
        }
        run.heap().publish(object);
    }

    /** An overwritten value of a slot that is never written once it is shared; or null. */
    @Nullable
    Object readUnwritten(HeapObject object, int slot, Order order) {
        return isWeak() && !object.isPinned() && isUsers() ? views().read(object, slot, order, true) : null;
    }

    /** The current thread takes a lock, or finds a class initialised. */
    void acquire(HeapObject object, int slot) {
        if (isWeak()) {
            views().read(object, slot, Order.ACQUIRE, false);
        }
    }

    void release(HeapObject object, int slot) {
        if (isWeak()) {
            views().write(object, slot, null, Order.RELEASE, true);
        }
    }

    /** {@code VOLATILE} is a full fence. */
    public void fence(Order order) {
        if (isWeak()) {
            if (order == Order.VOLATILE && run.isDivisible()) {
                run.step().racing();
            }
            views().fence(order);
        }
    }

    void start(HeapObject thread) {
        if (root != null) {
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
