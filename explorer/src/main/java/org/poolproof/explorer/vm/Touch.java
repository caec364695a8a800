package org.poolproof.explorer.vm;

import org.jspecify.annotations.Nullable;

/**
 * The access that a step is about, which may be one half of a data race.
 *
 * @param binding that of its object
 * @param lock the pinned lock that the step takes first; null if it takes none, or another
 * @param where its name, kind and line
 */
public record Touch(
        int binding,
        int slot,
        boolean writes,
        boolean isVolatile,
        @Nullable HeapObject lock,
        String where) {
    /** Whether this and {@code other} race, if they are the next steps of two threads on one object. */
    public boolean racesWith(Touch other) {
        return slot == other.slot
                && (writes || other.writes)
                && !(isVolatile && other.isVolatile)
                && (lock == null || !lock.equals(other.lock));
    }
}
