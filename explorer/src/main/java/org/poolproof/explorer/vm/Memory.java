package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Time;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution.Mode;
import org.poolproof.explorer.vm.HeapObject.Place;
import org.poolproof.explorer.vm.Listener.Action;
import org.poolproof.explorer.vm.Location.Protection;

/** Reads and writes slots. Each access has to pass the {@link Audit}, and may end the step before it happens. */
public final class Memory {
    private final Execution run;
    private final Heap heap;
    private final Assumptions assumptions;
    private final MemoryModel model;

    /** Whether the latest access could race. */
    private boolean raced;

    /** Whether the latest CAS found what it expected. */
    private boolean matched;

    /** That of the latest access. */
    private Order order = Order.PLAIN;

    private int effects;

    /** How many objects the base heap had when effects were first asked for. */
    private int older;

    Memory(Execution run) {
        this.run = run;
        heap = run.heap();
        model = run.model();
        assumptions = run.machine().assumptions;
    }

    public Object read(HeapObject object, int slot) {
        return read(object, slot, null);
    }

    /** Without an {@code order}, here and below, it is that of the field. */
    public Object read(HeapObject object, int slot, @Nullable Order given) {
        if (isPrivate(object)) {
            touch(object, slot, false);
            return heap.get(object, slot);
        }
        Location location = locate(object, slot);
        if (location.isIgnoredIn(object)) {
            return location.isPrimitive() ? location.unknown() : Values.known(location.unknown());
        }
        admit(object, slot, location, false, given);
        Object stale = model.read(object, slot, location, order, raced);
        if (stale != null) {
            tellStale(object, slot, location, stale);
            return stale;
        }
        boolean constant = object.place == Place.PINNED && !location.written && run.mode == Mode.STEP;
        Object value = constant ? object.loadedSlots()[slot] : heap.get(object, slot);
        tell(Action.READ, object, slot, location, value, value);
        return value;
    }

    public void write(HeapObject object, int slot, Object value) {
        write(object, slot, value, null);
    }

    public void write(HeapObject object, int slot, Object value, @Nullable Order given) {
        if (isPrivate(object)) {
            touch(object, slot, true);
            heap.set(object, slot, value);
        } else {
            update(object, slot, old -> value, Action.WRITE, given);
        }
    }

    /** As {@link #write}; but the interpreted code gets an exception if an array cannot hold {@code value}. */
    public void writeChecked(HeapObject object, int slot, Object value) {
        GuestClass component = heap.typeOf(object).component();
        if (component != null && value instanceof HeapObject element && !heap.isInstance(element, component)) {
            throw run.raise(
                    "java/lang/ArrayStoreException", heap.typeOf(element).toString());
        }
        write(object, slot, value);
    }

    /** Replaces the value in one indivisible action, and returns the old one. */
    public Object update(HeapObject object, int slot, UnaryOperator<Object> change) {
        return update(object, slot, change, Action.UPDATE, Order.VOLATILE);
    }

    public Object update(
            HeapObject object, int slot, UnaryOperator<Object> change, Action action, @Nullable Order given) {
        if (isPrivate(object)) {
            Object old = heap.get(object, slot);
            write(object, slot, change.apply(old));
            return old;
        }
        Location location = locate(object, slot);
        admit(object, slot, location, true, given);
        if (location.isIgnoredIn(object)) {
            if (order != Order.PLAIN && model.isWeak() && Authors.isUsers(run, object)) {
                // It may be there for its order alone.
                throw location.needed();
            }
            return location.isPrimitive() || action == Action.WRITE
                    ? location.unknown()
                    : Values.known(location.unknown());
        }
        if (action == Action.SPURIOUS_FAILURE) {
            Object found = heap.get(object, slot);
            tell(action, object, slot, location, found, found);
            return found;
        }
        Object stale = action == Action.WRITE ? null : readToUpdate(object, slot, location, found -> false);
        if (stale != null) {
            storeEarlier(action, object, slot, location, stale, change.apply(stale));
            return stale;
        }
        Object old = heap.get(object, slot);
        store(action, object, slot, location, old, change.apply(old));
        return old;
    }

    public boolean compareAndSet(HeapObject object, int slot, Object expected, Object value, Order given) {
        compareAndExchange(object, slot, expected, value, given);
        return matched;
    }

    /** Writes {@code value} if the slot holds {@code expected}, and returns what it held. */
    public Object compareAndExchange(HeapObject object, int slot, Object expected, Object value, Order given) {
        if (isPrivate(object)) {
            return update(object, slot, old -> holds(old, expected) ? value : old);
        }
        Location location = locate(object, slot);
        if (!location.needed && location.written) {
            throw location.needed();
        }
        admit(object, slot, location, true, given);
        Object stale = readToUpdate(
                object,
                slot,
                location,
                found -> Values.isKnown(found) && Values.isKnown(expected) && !found.equals(expected));
        Object old = stale != null ? stale : heap.get(object, slot);
        if (holds(old, expected)) {
            if (stale != null) {
                storeEarlier(Action.CAS, object, slot, location, old, value);
            } else {
                store(Action.CAS, object, slot, location, old, value);
            }
            matched = true;
            return expected;
        }
        tell(Action.FAILED_CAS, object, slot, location, old, expected);
        return old;
    }

    private boolean holds(Object found, Object expected) {
        matched = areSame(found, expected);
        return matched;
    }

    private boolean areSame(Object found, Object expected) {
        if (found instanceof Unknown unknown && unknown.source() instanceof Unknown.Outside outside) {
            return run.guess(outside.what());
        }
        if ((found instanceof Time || expected instanceof Time)
                && !(found instanceof Unknown || expected instanceof Unknown)) {
            return Values.asInt(run.machine().clock().compare(run, found, expected, Opcodes.IFEQ)) == 0;
        }
        return Values.same(found, expected);
    }

    /** What the state holds in a slot, for the explorer's own use: it is no access, and cannot race. */
    public Object peek(HeapObject object, int slot) {
        Location location = isPrivate(object) ? null : locate(object, slot);
        return location != null && location.isIgnoredIn(object) ? location.unknown() : heap.get(object, slot);
    }

    /** Whether anything has been decided by what this slot holds. */
    public boolean isNeeded(HeapObject object, int slot) {
        return locate(object, slot).needed;
    }

    /** Writes a slot that belongs to the explorer, where the order of two threads' writes does not matter. */
    public void poke(HeapObject object, int slot, Object value) {
        if (run.mode == Mode.STEP && !isPrivate(object) && !locate(object, slot).written) {
            throw run.audit.firstWrite(object, locate(object, slot), () -> {});
        }
        touch(object, slot, true);
        heap.set(object, slot, value);
    }

    /** Every field or element at once, which is only right where no other thread writes them. */
    public List<Object> readAll(HeapObject object) {
        if (!isStill(object)) {
            throw new Unsupported("a copy of an object that other threads write");
        }
        List<Object> values = new ArrayList<>();
        for (int slot = HeapObject.FIRST; slot < HeapObject.FIRST + heap.length(object); slot++) {
            values.add(read(object, slot));
        }
        return values;
    }

    /** Whether no access to the fields or elements of {@code object} can end the step, as far as is known. */
    public boolean isStill(HeapObject object) {
        int slots = heap.typeOf(object).isArray() ? Math.min(1, heap.length(object)) : heap.length(object);
        for (int slot = HeapObject.FIRST;
                !isPrivate(object) && run.isDivisible() && slot < HeapObject.FIRST + slots;
                slot++) {
            Location location = locate(object, slot);
            if (location.varies() && (location.protection == Protection.NONE || !assumptions.reductions.mergeSteps())) {
                return false;
            }
        }
        return true;
    }

    /** A new object of the same type and content. */
    public HeapObject copy(HeapObject object) {
        Object[] slots = HeapObject.emptySlots(heap.length(object), Values.NULL);
        System.arraycopy(readAll(object).toArray(), 0, slots, HeapObject.FIRST, slots.length - HeapObject.FIRST);
        return heap.allocate(heap.typeOf(object), slots);
    }

    /** Whether no other thread can reach {@code object} now. */
    public boolean isPrivate(HeapObject object) {
        return object.place == Place.CONFINED || run.isAlone();
    }

    Location locate(HeapObject object, int slot) {
        heap.typeOf(object);
        return assumptions.of(object, slot);
    }

    /** How often this execution has used a slot that changes. Before the search, any older object of the user's counts. */
    public int effects() {
        if (run.isAlone()) {
            older = effects == 0 && older == 0 ? run.machine().base.size() : older;
        }
        return effects;
    }

    private void touch(HeapObject object, int slot, boolean writes) {
        if (object.number < older && !object.ofTheJdk && (writes || !isFinal(object, slot))) {
            effects++;
        }
        if (run.mode == Mode.EARLY_INITIALISER || run.mode == Mode.JDK_INITIALISER) {
            run.machine().initialisers().touch(run, object, slot, writes);
        }
    }

    private boolean isFinal(HeapObject object, int slot) {
        GuestField field = locate(object, slot).field;
        return field != null && field.isFinal();
    }

    private void tell(Action action, HeapObject object, int slot, Location location, Object old, Object value) {
        if (run.listener != Listener.NONE && run.mode == Mode.STEP && location.written) {
            run.listener.accessed(
                    run,
                    new Listener.Access(
                            action,
                            order,
                            object,
                            slot,
                            location.field,
                            location.watched,
                            old,
                            value,
                            location.protection != Protection.OWNER,
                            raced));
        }
    }

    private void tellStale(HeapObject object, int slot, Location location, Object stale) {
        run.listener.accessed(
                run,
                new Listener.Access(
                        Action.STALE_READ,
                        order,
                        object,
                        slot,
                        location.field,
                        false,
                        heap.get(object, slot),
                        stale,
                        true,
                        true));
    }

    /** The read of an update: an overwritten value, or null for the latest. */
    private @Nullable Object readToUpdate(HeapObject object, int slot, Location location, Predicate<Object> fails) {
        Object stale = model.readToUpdate(object, slot, location, order, raced, fails);
        if (stale != null) {
            tellStale(object, slot, location, stale);
        }
        return stale;
    }

    private void storeEarlier(Action action, HeapObject object, int slot, Location location, Object old, Object value) {
        model.updateEarlier(value, order);
        run.step().wrote();
        tell(action, object, slot, location, old, value);
    }

    private void store(Action action, HeapObject object, int slot, Location location, Object old, Object value) {
        if (model.write(object, slot, location, old, value, order, action != Action.WRITE, raced)) {
            heap.set(object, slot, value);
        }
        run.step().wrote();
        tell(action, object, slot, location, old, value);
        if (location.watched && run.mode == Mode.STEP && !Values.same(old, value)) {
            run.hook("wordChanged(JJ)V", ((Number) old).longValue(), ((Number) value).longValue());
        }
    }

    private void admit(HeapObject object, int slot, Location location, boolean writes, @Nullable Order given) {
        order = given != null
                ? given
                : location.field != null && location.field.isVolatile() ? Order.VOLATILE : Order.PLAIN;
        effects += writes || location.written ? 1 : 0;
        raced = run.audit.admit(object, location, writes);
        if (raced) {
            run.step().racing();
            model.touch(object, slot, location, writes, order);
        }
    }
}
