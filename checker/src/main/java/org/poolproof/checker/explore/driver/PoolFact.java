package org.poolproof.checker.explore.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a conjecture can read. A scenario keeps only those that are read, since each tells states apart. */
public enum PoolFact {
    /** A position among the names of {@link WordLayout#ofTheJdk}. */
    RUN_STATE,
    /** One among those of the pool's own layout. */
    STATE_NAME,
    WORKER_COUNT,
    LIVE_WORKERS,
    BUSY_WORKERS,
    CORE_SIZE,
    MAX_SIZE,
    QUEUE_CAPACITY,
    QUEUED,
    SUBMITTED,
    WAITING,
    RUNNING,
    RAN,
    REJECTED,
    HANDED_BACK,
    /** For each task in the order of submission, who submitted it. */
    SUBMITTERS,
    /** For each, the ordinal of the fact that counts it. */
    FATES,
    /** For each start, which task it was. */
    STARTS;

    /** Whether it is a list of numbers, and not one. */
    public boolean isList() {
        return compareTo(SUBMITTERS) >= 0;
    }

    /** Its numbers in a view, which holds each kept fact as its ordinal, a length and so many numbers; null if it is not kept. */
    @SuppressWarnings("EnumOrdinal") // A view never leaves the run that made it.
    public @Nullable List<Integer> in(List<Integer> view) {
        for (int at = 0; at < view.size(); at += 2 + view.get(at + 1)) {
            if (view.get(at) == ordinal()) {
                return view.subList(at + 2, at + 2 + view.get(at + 1));
            }
        }
        return null;
    }
}
