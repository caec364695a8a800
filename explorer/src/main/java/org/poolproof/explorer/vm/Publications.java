package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestClass.Origin;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.value.Values;

/**
 * Objects that are seen half made. A thread that gets a reference through a data race may find the object as it was before
 * its constructor ran, but for what its final fields led to when the constructor ended.
 *
 * <p>The first values of an object are kept only once an instance of its class has been got in that way.
 */
final class Publications {
    private final Execution run;
    private final Views views;
    private final Set<GuestClass> exposed;

    Publications(Execution run, Views views) {
        this.run = run;
        this.views = views;
        exposed = run.machine().assumptions.exposed;
    }

    /** The current thread has read {@code value}, though nothing orders the write of it before the read. */
    void gotByARace(Object value) {
        if (value instanceof HeapObject object && !object.isPinned()) {
            GuestClass type = run.heap().typeOf(object);
            if (!exposed.contains(type)
                    && (type.isArray() || type.instanceFields().stream().anyMatch(Publications::canLag))) {
                throw Restart.ofStates(() -> exposed.add(type));
            }
        }
    }

    /** {@code object} is about to be shared; with {@code racily}, by a write that releases nothing. */
    void share(HeapObject object, boolean racily) {
        if (exposed.isEmpty() || !object.isConfined()) {
            return;
        }
        for (HeapObject each : reach(List.of(object), Publications::isOpen)) {
            GuestClass type = each.loadedType();
            for (int slot = HeapObject.FIRST; exposed.contains(type) && slot < each.loadedSlots().length; slot++) {
                GuestField field = fieldOf(each, slot);
                Object zero = Values.zero(
                        field == null
                                ? type.name().charAt(1)
                                : field.descriptor().charAt(0));
                if (!each.loadedSlots()[slot].equals(zero)
                        && !run.memory().locate(each, slot).isIgnoredIn(each)
                        && (field == null
                                || (canLag(field)
                                        && (!field.isFinal() || (racily && isBeingMade(each, field.owner())))))) {
                    views.initialised(each, slot, zero);
                }
            }
        }
        run.heap().publish(object);
    }

    /** The current thread is about to release, which orders what it has written to objects that it shares only later. */
    void shareOwn() {
        if (exposed.isEmpty()) {
            return;
        }
        List<HeapObject> own = new ArrayList<>();
        run.thread.forEachValue(value -> {
            if (value instanceof HeapObject object && object.isConfined()) {
                own.add(object);
            }
        });
        for (HeapObject object : reach(own, Publications::isOpen)) {
            if (exposed.contains(object.loadedType()) && !isBeingMade(object, object.loadedType())) {
                share(object, false);
            }
        }
    }

    /** The constructor of {@code object} has ended. What is written through its final fields from now on can be missed. */
    void freeze(HeapObject object) {
        if (!exposed.contains(run.heap().typeOf(object))) {
            return;
        }
        List<HeapObject> frozen = new ArrayList<>();
        for (GuestField field : object.loadedType().instanceFields()) {
            if (field.isFinal()
                    && field.owner().origin() == Origin.USER
                    && run.heap().get(object, HeapObject.slotOf(field)) instanceof HeapObject target
                    && !target.ofTheJdk) {
                frozen.add(target);
            }
        }
        if (!frozen.isEmpty()) {
            views.settle(Set.copyOf(reach(frozen, (target, field) -> !target.ofTheJdk)));
            share(object, false);
        }
    }

    private static boolean canLag(GuestField field) {
        return field.owner().origin() == Origin.USER || (!field.isFinal() && Authors.isPlainLibrary(field.owner()));
    }

    private static boolean isOpen(HeapObject target, @Nullable GuestField field) {
        return target.isConfined() && (field == null || !field.isFinal());
    }

    /** Whether a constructor of {@code type} is at work on {@code object}. Its {@code this} may be dead by now. */
    private boolean isBeingMade(HeapObject object, GuestClass type) {
        return run.innermost(frame -> frame.method.name().equals("<init>")
                        && frame.method.owner().equals(type)
                        && (frame.locals[0].equals(object) || frame.locals[0].equals(Values.NULL)))
                != null;
    }

    /** {@code roots}, and what they lead to along the references that {@code follows} accepts. */
    private List<HeapObject> reach(List<HeapObject> roots, BiPredicate<HeapObject, @Nullable GuestField> follows) {
        List<HeapObject> found = new ArrayList<>(roots);
        Set<HeapObject> known = new HashSet<>(roots);
        for (int next = 0; next < found.size(); next++) {
            HeapObject each = found.get(next);
            for (int slot = HeapObject.FIRST;
                    slot < HeapObject.FIRST + run.heap().length(each);
                    slot++) {
                if (run.heap().get(each, slot) instanceof HeapObject target
                        && follows.test(target, fieldOf(each, slot))
                        && known.add(target)) {
                    found.add(target);
                }
            }
        }
        return found;
    }

    private static @Nullable GuestField fieldOf(HeapObject object, int slot) {
        GuestClass type = object.loadedType();
        return type.isArray() ? null : type.instanceFields().get(slot - HeapObject.FIRST);
    }
}
