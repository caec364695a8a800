package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;
import org.poolproof.core.protocol.Host;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.queue.SegmentedQueue;

/**
 * A pool's queue and its host, as the protocol has them, and no worker. The queue is empty.
 *
 * @param tasks three that the queue accepts, and gives out at once
 */
public record HostedQueue(BlockingQueue<Runnable> queue, Host host, List<Runnable> tasks) {
    /** Each of our hosts, on each of our queues. */
    public enum Kind {
        DEFAULT_QUEUE,
        /** On a queue of the JDK's, with the waiting room. */
        BLOCKING_SUBMIT,
        SCHEDULED_POOL
    }

    static HostedQueue of(Kind kind) throws ReflectiveOperationException {
        PoolBuilder builder = Fixtures.sized(1, 1).threadFactory(Fixtures::idleThread);
        ThreadPoolExecutor pool = switch (kind) {
            case DEFAULT_QUEUE -> builder.queue(new SegmentedQueue<>(3, 2, 0)).build();
            case BLOCKING_SUBMIT ->
                builder.queue(new ArrayBlockingQueue<>(3))
                        .blockingSubmit(Duration.ofNanos(1))
                        .build();
            case SCHEDULED_POOL -> builder.buildScheduled();
        };
        List<Runnable> tasks = Stream.<Runnable>of(() -> {}, () -> {}, () -> {})
                .map(task -> pool instanceof ScheduledThreadPoolExecutor timers
                        ? (Runnable) timers.schedule(task, 0, NANOSECONDS)
                        : task)
                .toList();
        pool.getQueue().clear();
        Host host = (Host) Fixtures.follow(Fixtures.protocolOf(pool), "host");
        return new HostedQueue(pool.getQueue(), host, tasks);
    }

    Runnable task(int number) {
        return tasks.get(number);
    }
}
