package org.poolproof.explorer.search;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.Deadline;

/** The time and the memory that the searches of one run share. Each runs in a lane of its own. */
public final class Allowance {
    private static final double SHARE_OF_HEAP = 0.65;
    private static final long RESERVE_BYTES = 24L << 20;
    private static final String OUT_OF_TIME = "it ran out of time (raise --budget)";

    private final Deadline deadline;
    private final long maxBytes = (long) (SHARE_OF_HEAP * Runtime.getRuntime().maxMemory()) - RESERVE_BYTES;
    private final AtomicLongArray bytes;
    private volatile boolean cancelled;

    /** {@code time} is null for no limit. */
    public Allowance(@Nullable Duration time, int lanes) {
        deadline = Deadline.after(time);
        bytes = new AtomicLongArray(lanes);
    }

    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public boolean isOutOfTime() {
        return deadline.hasPassed();
    }

    /** {@code check}, marked if more time would help. It would not where the bounded search only used up what was left. */
    public static Check explain(Check check) {
        String reason = check.reason();
        return reason != null && reason.contains(OUT_OF_TIME) ? check.forLackOfTime() : check;
    }

    /** Why the search in {@code lane}, which now needs so much memory, must stop; null if it may go on. */
    @Nullable
    public String objection(int lane, long needed) {
        if (cancelled) {
            return "it was cancelled";
        }
        if (isOutOfTime()) {
            return OUT_OF_TIME;
        }
        bytes.lazySet(lane, needed);
        long total = 0;
        long largest = 0;
        for (int other = 0; other < bytes.length(); other++) {
            total += bytes.get(other);
            largest = Math.max(largest, bytes.get(other));
        }
        return total > maxBytes && needed == largest
                ? String.format(Locale.ROOT, "it ran out of memory at %,d MB (raise -Xmx)", needed >> 20)
                : null;
    }

    public void release(int lane) {
        bytes.set(lane, 0);
    }
}
