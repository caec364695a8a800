package org.poolproof.checker.explore.vm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestField;

/**
 * What is assumed of one field, or of an array's elements, in one pinned object or in all shared objects of a class.
 * Each assumption starts as strong as can be. Every access is checked against it, and one that breaks it restarts the
 * search.
 */
final class Location {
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

    /** Whether this is a ctl word, whose changes the program hears of. */
    boolean watched;

    Protection protection = Protection.LOCK;

    /** The pinned monitors that were held at every access; null before the first. */
    @Nullable
    List<HeapObject> guards;

    /** The pinned monitors that were held at every write. A read under one of them cannot race. */
    List<HeapObject> writeGuards = List.of();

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
     * Whether the state leaves it out for {@code object}. A number that never changes is left out too if its object is
     * not pinned, since a statistic may be handed from one immutable object to the next.
     */
    boolean isIgnoredIn(HeapObject object) {
        return !needed && (written || (isPrimitive() && object.place != HeapObject.Place.PINNED));
    }

    Unknown unknown() {
        return new Unknown(this, sort == 'J' || sort == 'D');
    }
}
