package org.poolproof.explorer.vm;

/**
 * The access that a step is about, which may be one half of a data race.
 *
 * @param binding that of its object
 * @param lock the binding of the lock that the step takes first; negative if it takes none
 * @param where its name, kind and line
 */
public record Touch(int binding, int slot, boolean writes, boolean isVolatile, int lock, String where) {
    /** Whether this and {@code other} race, if they are the next steps of two threads on one object, and take no common lock. */
    public boolean racesWith(Touch other) {
        return slot == other.slot && (writes || other.writes) && !(isVolatile && other.isVolatile);
    }
}
