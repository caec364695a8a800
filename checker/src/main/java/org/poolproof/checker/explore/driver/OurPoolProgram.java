package org.poolproof.checker.explore.driver;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.Executors;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.explorer.guest.Vm;

/** Poolproof's {@code ThreadPoolExecutor}: a subclass with a hook, or the builder's pool if it needs an option. */
public class OurPoolProgram extends PoolProgram {
    private static final long BLOCK_SECONDS = 1;

    @Override
    ThreadPoolExecutor createPool() {
        ThreadPoolExecutor pool = reportsHook() ? withHook() : withOptions();
        pool.allowCoreThreadTimeOut(sizes.coreTimeout);
        return pool;
    }

    private ThreadPoolExecutor withHook() {
        return new ThreadPoolExecutor(
                sizes.core, sizes.max, KEEP_ALIVE_SECONDS, TimeUnit.SECONDS, createQueue(), threads) {
            @Override
            protected void terminated() {
                ledger.hookRuns();
            }
        };
    }

    private ThreadPoolExecutor withOptions() {
        PoolBuilder builder = Executors.builder()
                .threads(sizes.core, sizes.max)
                .queue(createQueue())
                .threadFactory(threads);
        if (scenario.growFirst()) {
            builder.growFirst();
        }
        if (scenario.blockingSubmit()) {
            builder.blockingSubmit(Duration.ofSeconds(BLOCK_SECONDS));
        }
        return builder.build();
    }

    final ThreadPoolExecutor ours() {
        return (ThreadPoolExecutor) pool();
    }

    @Override
    void resize(int core, int max) {
        ours().resize(core, max);
    }

    @Override
    int coreSize() {
        return ours().getCorePoolSize();
    }

    @Override
    int maxSize() {
        return ours().getMaximumPoolSize();
    }

    @Override
    public Object[] queued() {
        return ours().getQueue().toArray();
    }

    /**
     * A blocking submit reads the clock as it begins, and then to see whether its time is up. It may be, or not; but
     * time cannot stand still for ever, so only the first of the two is certain.
     */
    @Override
    public long nanoTime() {
        if (!Marks.has(Marks.READ_CLOCK)) {
            Marks.set(Marks.READ_CLOCK, true);
            return 0;
        }
        if (Vm.choose(2) == 0) {
            Vm.optional();
            return 0;
        }
        Vm.say("finds its time up");
        return TimeUnit.SECONDS.toNanos(BLOCK_SECONDS);
    }
}
