package org.poolproof.benchmarks.workload;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Submits tasks in bursts, and waits until every one of them has run. It allocates nothing for a task. */
@State(Scope.Thread)
public class Producer {
    private final LongAdder finished = new LongAdder();
    private final Semaphore lastBegan = new Semaphore(0);
    private final Runnable last = lastBegan::release;
    private long expected;

    final Runnable tiny = finished::increment;

    final Runnable tenMicroseconds = () -> {
        long start = System.nanoTime();
        while (System.nanoTime() - start < 10_000) {
            Thread.onSpinWait();
        }
        finished.increment();
    };

    void burst(Executor executor, Runnable task, int count) {
        submit(executor, task, count);
        await();
    }

    void submit(Executor executor, Runnable task, int count) {
        for (int i = 1; i < count; i++) {
            executor.execute(task);
        }
        executor.execute(last);
        expected += count - 1;
    }

    @SuppressWarnings("ThreadPriorityCheck") // A worker that is still in a task may need our processor.
    void await() {
        lastBegan.acquireUninterruptibly();
        while (finished.sum() != expected) {
            Thread.yield();
        }
    }
}
