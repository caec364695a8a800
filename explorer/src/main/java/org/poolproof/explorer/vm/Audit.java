package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.poolproof.explorer.code.GuestMethod.Kind;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution.Mode;
import org.poolproof.explorer.vm.HeapObject.Place;
import org.poolproof.explorer.vm.Location.Protection;

/** Checks each access against what is assumed of its {@link Location}, and throws a {@link Restart} if that falls. */
final class Audit {
    private final Execution run;
    private final Heap heap;
    private final Assumptions assumptions;

    Audit(Execution run) {
        this.run = run;
        heap = run.heap();
        assumptions = run.machine().assumptions;
    }

    /** Returns whether the access can race. */
    boolean admit(HeapObject object, Location location, boolean writes) {
        if (run.mode != Mode.STEP) {
            if (run.mode == Mode.OBSERVATION && location.varies() && !location.observed) {
                // Each write of a location that a view reads is a step of its own.
                throw Restart.ofSteps(() -> {
                    location.observed = true;
                    location.protection = Protection.NONE;
                });
            }
            return false;
        }
        Kind kind = run.thread.top().kind;
        if (writes) {
            noteWrite(object, location, kind);
            if (kind == Kind.GHOST && location.observed) {
                observeGhost();
            }
        }
        if (kind == Kind.GHOST || location.isIgnoredIn(object)) {
            return false;
        }
        if (kind != Kind.PLAIN && location.written) {
            // The indivisible call races as a whole, so a plain access elsewhere can race with it.
            location.expose();
        }
        return kind == Kind.PLAIN && canRace(object, location, writes);
    }

    /** Makes a step of the bookkeeping that is under way, unless it is within an indivisible call, which is one already. */
    private void observeGhost() {
        Frame outermost = run.thread.frames.stream()
                .filter(frame -> frame.kind != Kind.PLAIN)
                .findFirst()
                .orElseThrow();
        if (outermost.kind == Kind.GHOST && !assumptions.observedGhosts.contains(outermost.method)) {
            throw Restart.ofSteps(() -> assumptions.observedGhosts.add(outermost.method));
        }
    }

    /** What to throw when a location turns out to be written. */
    Restart firstWrite(HeapObject object, Location location, Runnable more) {
        if (!location.readEarlyBy.isEmpty()) {
            return run.machine().initialisers().late(location.readEarlyBy);
        }
        Runnable lesson = () -> {
            location.written = true;
            more.run();
        };
        return object.place != Place.PINNED && location.needed ? Restart.ofSteps(lesson) : Restart.ofStates(lesson);
    }

    private void noteWrite(HeapObject object, Location location, Kind kind) {
        if (!location.written) {
            if (object.type == run.classes().sealedArray()
                    || object.type == run.classes().unorderedArray()) {
                throw new Unsupported("a write to a model's sealed array");
            }
            List<HeapObject> held = pinnedLocks();
            boolean indivisible = kind == Kind.ATOMIC || kind == Kind.BLOCKING;
            throw firstWrite(object, location, () -> {
                location.needed |= kind != Kind.PLAIN;
                location.protection = indivisible ? Protection.NONE : location.protection;
                location.writeGuards = held;
            });
        }
        if (location.needed && !run.thread.held.containsAll(location.writeGuards)) {
            List<HeapObject> fewer = new ArrayList<>(location.writeGuards);
            fewer.retainAll(run.thread.held);
            throw Restart.ofSteps(() -> location.writeGuards = fewer);
        }
    }

    private boolean canRace(HeapObject object, Location location, boolean writes) {
        if (!location.written || (location.field != null && location.field.isStatic() && location.field.isFinal())) {
            return false;
        }
        if (!assumptions.reductions.mergeSteps()) {
            return true;
        }
        switch (location.protection) {
            case LOCK -> checkGuards(object, location);
            case OWNER -> checkOwner(object, location);
            case NONE -> {
                return writes || Collections.disjoint(location.writeGuards, run.thread.held);
            }
        }
        return false;
    }

    private void checkGuards(HeapObject object, Location location) {
        List<HeapObject> common = location.guards == null ? pinnedLocks() : new ArrayList<>(location.guards);
        common.retainAll(run.thread.held);
        if (common.isEmpty()) {
            // A volatile field is meant for sharing: trying an owner first would only cost a restart.
            boolean shared = location.field == null ? object.place != Place.PINNED : location.field.isVolatile();
            throw Restart.ofSteps(() -> location.protection = shared ? Protection.NONE : Protection.OWNER);
        }
        location.guards = common;
    }

    private void checkOwner(HeapObject object, Location location) {
        Object self = run.thread.self;
        if (object.place == Place.PINNED) {
            location.owner =
                    location.owner == null && ((HeapObject) self).place == Place.PINNED ? self : location.owner;
        } else if (heap.get(object, HeapObject.OWNER).equals(Values.NULL)) {
            heap.set(object, HeapObject.OWNER, self);
        }
        if (!self.equals(object.place == Place.PINNED ? location.owner : heap.get(object, HeapObject.OWNER))) {
            location.expose();
        }
    }

    private List<HeapObject> pinnedLocks() {
        List<HeapObject> locks = new ArrayList<>(run.thread.held);
        locks.removeIf(lock -> lock.place != Place.PINNED);
        return locks;
    }
}
