package org.poolproof.checker.explore.vm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.poolproof.checker.explore.code.GuestMethod.Kind;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.Execution.Mode;
import org.poolproof.checker.explore.vm.HeapObject.Place;
import org.poolproof.checker.explore.vm.Location.Protection;

/**
 * Reads and writes slots, under sequential consistency. Each access is checked against what is assumed of its
 * {@link Location}, and may end the step before it happens.
 */
public final class Memory {
    private final Execution run;
    private final Heap heap;
    private final Assumptions assumptions;

    /** Whether the latest access could race. */
    private boolean raced;

    Memory(Execution run) {
        this.run = run;
        heap = run.heap();
        assumptions = run.machine().assumptions;
    }

    public Object read(HeapObject object, int slot) {
        if (isPrivate(object)) {
            run.machine().base.noteRead(object);
            return heap.get(object, slot);
        }
        Location location = locate(object, slot);
        if (location.isIgnoredIn(object)) {
            return location.isPrimitive() ? location.unknown() : Values.known(location.unknown());
        }
        admit(object, location, false);
        boolean constant = object.place == Place.PINNED && !location.written && run.mode == Mode.STEP;
        Object value = constant ? object.loadedSlots()[slot] : heap.get(object, slot);
        run.narrator.read(run, object, location, value, raced);
        return value;
    }

    public void write(HeapObject object, int slot, Object value) {
        update(object, slot, old -> value, "writes %s");
    }

    /** Replaces the value in one indivisible action, and returns the old one. {@code action} is for traces. */
    public Object update(HeapObject object, int slot, UnaryOperator<Object> change, String action) {
        if (isPrivate(object)) {
            Object old = heap.get(object, slot);
            heap.set(object, slot, change.apply(old));
            if (run.mode == Mode.SET_UP) {
                run.machine().base.noteWrite(object, slot);
            }
            return old;
        }
        Location location = locate(object, slot);
        admit(object, location, true);
        if (location.isIgnoredIn(object)) {
            return location.unknown();
        }
        Object old = heap.get(object, slot);
        Object value = change.apply(old);
        run.narrator.access(run, object, location, action, raced);
        store(object, slot, location, old, value);
        return old;
    }

    /** Writes {@code value} if the slot holds {@code expected}, and returns what it held. */
    public Object compareAndExchange(HeapObject object, int slot, Object expected, Object value) {
        if (isPrivate(object)) {
            return update(object, slot, old -> Values.same(old, expected) ? value : old, "");
        }
        Location location = locate(object, slot);
        if (!location.needed) {
            throw location.unknown().needed();
        }
        admit(object, location, true);
        Object old = heap.get(object, slot);
        boolean succeeds = Values.same(old, expected);
        run.narrator.access(run, object, location, succeeds ? "CAS on %s succeeds" : "CAS on %s fails", raced);
        if (succeeds) {
            store(object, slot, location, old, value);
        }
        return old;
    }

    /** Every field or element at once, which is only right where no other thread writes them. */
    public List<Object> readAll(HeapObject object) {
        List<Object> values = new ArrayList<>();
        for (int slot = HeapObject.FIRST; slot < HeapObject.FIRST + heap.length(object); slot++) {
            if (!isPrivate(object) && run.isDivisible() && locate(object, slot).varies()) {
                throw new Unsupported("a copy of an object that other threads write");
            }
            values.add(read(object, slot));
        }
        return values;
    }

    /** A new object of the same type and content. */
    public HeapObject copy(HeapObject object) {
        Object[] slots = HeapObject.emptySlots(heap.length(object), Values.NULL);
        System.arraycopy(readAll(object).toArray(), 0, slots, HeapObject.FIRST, slots.length - HeapObject.FIRST);
        return heap.allocate(heap.typeOf(object), slots);
    }

    boolean isPrivate(HeapObject object) {
        return object.place == Place.CONFINED || run.mode == Mode.SET_UP;
    }

    Location locate(HeapObject object, int slot) {
        heap.typeOf(object);
        return assumptions.of(object, slot);
    }

    private void store(HeapObject object, int slot, Location location, Object old, Object value) {
        heap.set(object, slot, value);
        run.step().wrote();
        if (location.watched && run.mode == Mode.STEP && !Values.same(old, value)) {
            run.hook("wordChanged(II)V", old, value);
        }
    }

    private void admit(HeapObject object, Location location, boolean writes) {
        raced = false;
        if (run.mode != Mode.STEP) {
            if (run.mode == Mode.OBSERVATION && location.varies()) {
                expose(location);
            }
            return;
        }
        Kind kind = run.thread.top().kind;
        if (writes) {
            noteWrite(object, location, kind);
        }
        if (kind == Kind.GHOST || location.isIgnoredIn(object)) {
            return;
        }
        if (kind != Kind.PLAIN) {
            // The indivisible call races as a whole, so a plain access elsewhere can race with it.
            if (location.written && location.protection != Protection.NONE) {
                throw new Restart(() -> location.protection = Protection.NONE);
            }
        } else if (canRace(object, location, writes)) {
            run.step().racing();
            raced = true;
        }
    }

    /** Makes each write of a location that a conjecture reads a step of its own. */
    private static void expose(Location location) {
        if (location.protection != Protection.NONE) {
            throw new Restart(() -> location.protection = Protection.NONE);
        }
    }

    private void noteWrite(HeapObject object, Location location, Kind kind) {
        if (!location.written) {
            if (object.type == run.classes().sealedArray()
                    || object.type == run.classes().unorderedArray()) {
                throw new Unsupported("a write to a model's sealed array");
            }
            List<HeapObject> held = pinnedLocks();
            throw new Restart(() -> {
                location.written = true;
                location.needed |= kind != Kind.PLAIN;
                location.protection =
                        kind == Kind.ATOMIC || kind == Kind.BLOCKING ? Protection.NONE : location.protection;
                location.writeGuards = held;
            });
        }
        if (location.needed && !run.thread.held.containsAll(location.writeGuards)) {
            List<HeapObject> fewer = new ArrayList<>(location.writeGuards);
            fewer.retainAll(run.thread.held);
            throw new Restart(() -> location.writeGuards = fewer);
        }
    }

    private boolean canRace(HeapObject object, Location location, boolean writes) {
        if (!assumptions.reductions.mergeSteps()) {
            return location.written || (location.field != null && !location.field.isFinal());
        }
        if (!location.written) {
            return false;
        }
        switch (location.protection) {
            case LOCK -> checkGuards(location);
            case OWNER -> checkOwner(object, location);
            case NONE -> {
                return writes || Collections.disjoint(location.writeGuards, run.thread.held);
            }
        }
        return false;
    }

    private void checkGuards(Location location) {
        List<HeapObject> common = location.guards == null ? pinnedLocks() : new ArrayList<>(location.guards);
        common.retainAll(run.thread.held);
        if (common.isEmpty()) {
            // A volatile field is meant for sharing: trying an owner first would only cost a restart.
            boolean shared = location.field == null || location.field.isVolatile();
            throw new Restart(() -> location.protection = shared ? Protection.NONE : Protection.OWNER);
        }
        location.guards = common;
    }

    private void checkOwner(HeapObject object, Location location) {
        Object owner = heap.get(object, HeapObject.OWNER);
        if (owner.equals(Values.NULL) && object.place != Place.PINNED) {
            heap.set(object, HeapObject.OWNER, run.thread.self);
        } else if (!owner.equals(run.thread.self)) {
            throw new Restart(() -> location.protection = Protection.NONE);
        }
    }

    private List<HeapObject> pinnedLocks() {
        List<HeapObject> locks = new ArrayList<>(run.thread.held);
        locks.removeIf(lock -> lock.place != Place.PINNED);
        return locks;
    }
}
