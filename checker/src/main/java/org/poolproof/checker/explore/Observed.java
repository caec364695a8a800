package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.poolproof.checker.explore.PoolState.Fate;
import org.poolproof.checker.explore.driver.UserPool;
import org.poolproof.core.RunState;
import org.poolproof.explorer.code.Unsupported;

/** A {@link PoolState} over the numbers that {@code PoolProgram.view} gives. */
final class Observed implements PoolState {
    private enum Entry {
        RUN_STATE,
        WORKER_COUNT,
        LIVE_WORKERS,
        BUSY_WORKERS,
        CORE_SIZE,
        MAX_SIZE,
        QUEUE_CAPACITY,
        QUEUED,
        WAITING,
        RUNNING,
        RAN,
        REJECTED,
        HANDED_BACK
    }

    private final int[] view;

    Observed(int[] view) {
        this.view = view;
    }

    @SuppressWarnings("EnumOrdinal") // Entry is private, and exists to name the positions.
    private int get(Entry entry) {
        int number = view[entry.ordinal()];
        if (number == UserPool.UNKNOWN) {
            throw new Unsupported("--invariant, which asks for a "
                    + entry.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " that the pool does not tell");
        }
        return number;
    }

    @Override
    public RunState runState() {
        return List.of(RunState.values()).get(get(Entry.RUN_STATE));
    }

    @Override
    public int workerCount() {
        return get(Entry.WORKER_COUNT);
    }

    @Override
    public int liveWorkers() {
        return get(Entry.LIVE_WORKERS);
    }

    @Override
    public int busyWorkers() {
        return get(Entry.BUSY_WORKERS);
    }

    @Override
    public int coreSize() {
        return get(Entry.CORE_SIZE);
    }

    @Override
    public int maxSize() {
        return get(Entry.MAX_SIZE);
    }

    @Override
    public int queueCapacity() {
        return get(Entry.QUEUE_CAPACITY);
    }

    @Override
    public int queued() {
        return get(Entry.QUEUED);
    }

    @Override
    public int tasks(Fate fate) {
        return get(Entry.valueOf(fate.name()));
    }

    @Override
    public int submitted() {
        int submitted = 0;
        for (Fate fate : Fate.values()) {
            submitted += tasks(fate);
        }
        return submitted;
    }

    @Override
    public String toString() {
        List<String> fates = new ArrayList<>();
        for (Fate fate : Fate.values()) {
            if (tasks(fate) > 0) {
                fates.add(
                        tasks(fate) + " " + fate.name().toLowerCase(Locale.ROOT).replace('_', ' '));
            }
        }
        return runState() + " with count " + workerCount() + ", " + liveWorkers() + " live and " + busyWorkers()
                + " busy workers, " + queued() + " queued, and "
                + (fates.isEmpty() ? "no task submitted" : "tasks: " + String.join(", ", fates));
    }
}
