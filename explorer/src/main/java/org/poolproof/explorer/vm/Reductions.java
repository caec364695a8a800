package org.poolproof.explorer.vm;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Which ways of shrinking the search are on. None hides a violation. */
public record Reductions(Set<Way> off) {
    public static final Reductions ALL = new Reductions(Set.of());

    public enum Way {
        /** States that differ only in which thread is which count as one. */
        SYMMETRY,
        /** An access that no other thread can race with joins the step around it. */
        MERGED_STEPS,
        /** A field that decides nothing stays out of the state. */
        IGNORED_STATISTICS,
        /** Some of the JDK's classes are replaced by models, for as long as those are enough. */
        MODELS,
        /** A read is put off until its thread writes, or another thread's write would change it. */
        DEFERRED_READS,
        /** With deferred reads: a thread whose CAS is about to fail counts as one that has yet to read. */
        FORGOTTEN_RETRIES,
        /** With deferred reads, in a large search: a field that only one thread can reach, and that it is done with, is erased. */
        DEAD_FIELDS;

        /** Its name in the command. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public Reductions {
        off = Set.copyOf(off);
    }

    public Reductions without(Way... ways) {
        Set<Way> more = EnumSet.noneOf(Way.class);
        more.addAll(off);
        more.addAll(List.of(ways));
        return new Reductions(more);
    }

    public boolean has(Way way) {
        return !off.contains(way);
    }

    public boolean symmetry() {
        return has(Way.SYMMETRY);
    }

    public boolean mergeSteps() {
        return has(Way.MERGED_STEPS);
    }

    public boolean ignoreStatistics() {
        return has(Way.IGNORED_STATISTICS);
    }

    public boolean models() {
        return has(Way.MODELS);
    }
}
