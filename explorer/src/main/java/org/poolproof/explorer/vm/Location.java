package org.poolproof.explorer.vm;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.value.Unknown;

/**
 * What is assumed of one field, or of an array's elements, in one pinned object or in all shared objects of a class.
 * Each assumption starts as strong as can be. Every access is checked against it, and one that breaks it restarts the
 * search.
 */
final class Location implements Unknown.Source {
    /** Why accesses cannot race, from the strongest reason to none. */
    enum Protection {
        /** Every access holds one of {@link #guards}. */
        LOCK,
        /** Only the object's owner touches it. */
        OWNER,
        NONE
    }

    /** Null for elements and for the monitor. */
    final @Nullable GuestField field;

    /** The first character of its type's descriptor. */
    final char sort;

    /** Whether it is written while other threads can reach it. */
    boolean written;

    /** Whether its value has decided anything. If not, it is a statistic. */
    boolean needed;

    /** Whether a view reads it. */
    boolean observed;

    /** Whether the program hears of its changes. */
    boolean watched;

    Protection protection = Protection.LOCK;

    /** The pinned monitors that were held at every access; null before the first. */
    @Nullable
    List<HeapObject> guards;

    /** The pinned monitors that were held at every write. A read under one of them cannot race. */
    List<HeapObject> writeGuards = List.of();

    /** Under the weak model: whether some racing access is not volatile. */
    boolean relaxed;

    /** Under the weak model: whether some volatile read of it may pass a racing read. */
    boolean readEarly;

    /** The pinned thread that alone touches it, in a pinned object. */
    @Nullable
    Object owner;

    /** The classes whose initialisers ran ahead of time, on the assumption that it is never written. */
    final Set<GuestClass> readEarlyBy = new HashSet<>(0);

    Location(@Nullable GuestField field, char sort, boolean needed) {
        this.field = field;
        this.sort = sort;
        this.needed = needed;
    }

    boolean isPrimitive() {
        return sort != 'L' && sort != '[';
    }

    /** Whether its value differs from state to state. */
    boolean varies() {
        return written && needed;
    }

    /**
     * Whether the state leaves it out for {@code object}. What never changes is left out too if its object is not pinned,
     * since a statistic may be handed from one immutable object to the next.
     */
    boolean isIgnoredIn(HeapObject object) {
        return !needed && (written || (object.place != HeapObject.Place.PINNED && (isPrimitive() || isIncidental())));
    }

    /** Whether it holds a reference that is seldom looked at, such as a thread's name. */
    private boolean isIncidental() {
        return field != null
                && (field.descriptor().equals("Ljava/lang/String;")
                        || field.name().equals("interruptLock")
                        || field.name().equals("blockerLock"));
    }

    @Override
    public RuntimeException needed() {
        return Restart.ofStates(() -> needed = true);
    }

    /** Starts the search again if its accesses are still taken not to race. */
    void expose() {
        if (protection != Protection.NONE) {
            throw Restart.ofSteps(() -> protection = Protection.NONE);
        }
    }

    Unknown unknown() {
        return new Unknown(this, sort == 'J' || sort == 'D');
    }
}
