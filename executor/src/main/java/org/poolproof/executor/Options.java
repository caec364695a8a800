package org.poolproof.executor;

import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.poolproof.core.protocol.Growth;

/**
 * What only {@link PoolBuilder} can turn on.
 *
 * @param blockNanos how long a submitter waits for room; 0 for not at all
 */
record Options(
        Growth growth,
        long blockNanos,
        boolean cancelsDropped,
        boolean removesOnCancel,
        boolean skipsMissedRuns,
        @Nullable TimingListener timingListener,
        @Nullable BiConsumer<? super Runnable, ? super Throwable> failureListener,
        @Nullable UnaryOperator<Runnable> decorator) {

    /** The JDK's behaviour. */
    static final Options NONE = new Options(Growth.QUEUE_FIRST, 0, false, false, false, null, null, null);

    /** Whether a plain pool's queue holds a {@link DecoratedTask} in the place of each task. */
    boolean wrapsTasks() {
        return decorator != null || timingListener != null;
    }
}
