package org.poolproof.executor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;

/** The examples of docs/pools.md, in the page's order, each with a check of what the page says about it. */
@ExtendWith(Pools.class)
class PoolsPageTest {
    private final Gate gate = new Gate();

    @Test
    void thePageShowsExactlyTheCodeThatRunsHere() throws IOException {
        List<String> shown = blocks("../docs/pools.md", "```java", "```");
        assertFalse(shown.isEmpty());
        assertEquals(blocks("src/test/java/org/poolproof/executor/PoolsPageTest.java", "// example", "// end"), shown);
    }

    private static List<String> blocks(String file, String open, String close) throws IOException {
        return Pattern.compile("(?ms)^ *" + open + "\\R(.*?)\\R *" + close + "$")
                .matcher(Files.readString(Path.of(file)))
                .results()
                .map(block -> block.group(1).stripIndent())
                .toList();
    }

    @Test
    void movingOver() throws Exception {
        // example
        ExecutorService pool = Executors.newFixedThreadPool(4);
        Future<Integer> answer = pool.submit(() -> 6 * 7);
        pool.shutdown();
        // end
        assertInstanceOf(ThreadPoolExecutor.class, pool);
        assertEquals(42, Await.result(answer));
        assertTerminates(pool);
    }

    @Test
    void growingFirst() throws Exception {
        // example
        ThreadPoolExecutor pool = Executors.builder()
                .threads(2, 16)
                .growFirst()
                .keepAlive(Duration.ofSeconds(30))
                .threadNamePrefix("http-")
                .build();
        // end
        track(pool);
        for (int i = 0; i < 17; i++) {
            pool.execute(gate);
        }
        gate.awaitArrivals(16);
        assertEquals(1, pool.getQueue().size());
    }

    @Test
    void blockingAndCancelling() throws Exception {
        // example
        ThreadPoolExecutor pool = Executors.builder()
                .threads(4)
                .queueCapacity(100)
                .blockingSubmit(Duration.ofMinutes(1))
                .cancelDroppedFutures()
                .build();
        // end
        track(pool);
        Future<?> last = null;
        for (int i = 0; i < 104; i++) {
            last = pool.submit(gate);
        }
        var blocked = Await.runInBackground(() -> pool.execute(gate));
        Await.parked(blocked.thread);
        pool.shutdownNow();
        assertInstanceOf(RejectedExecutionException.class, Await.failure(blocked));
        assertTrue(last.isCancelled());
    }

    @Test
    void listening() throws Exception {
        // example
        List<Throwable> failures = new CopyOnWriteArrayList<>();
        ThreadPoolExecutor pool = Executors.builder()
                .failureListener((task, failure) -> failures.add(failure))
                .build();
        Future<Integer> neverRead = pool.submit(() -> Integer.valueOf("seven"));
        // end
        finish(pool);
        assertEquals(List.of(Await.failure(neverRead)), failures);
    }

    @Test
    void carryingAContext() throws Exception {
        // example
        ThreadLocal<String> user = new ThreadLocal<>();
        ThreadPoolExecutor pool = Executors.builder()
                .taskDecorator(task -> {
                    String submitter = user.get();
                    return () -> {
                        user.set(submitter);
                        try {
                            task.run();
                        } finally {
                            user.remove();
                        }
                    };
                })
                .build();
        // end
        user.set("admin");
        assertEquals("admin", Await.result(track(pool).submit(user::get)));
    }

    @Test
    void resizingAndWatching() throws Exception {
        ThreadPoolExecutor pool = track(Executors.builder().threads(1).build());
        List.of(gate, gate, gate).forEach(pool::execute);
        assertThrows(IllegalArgumentException.class, () -> pool.setCorePoolSize(8));
        // example
        pool.resize(8, 8);
        PoolSnapshot now = pool.snapshot();
        // end
        assertEquals(8, now.corePoolSize());
        gate.awaitArrivals(3);
    }

    @Test
    void scheduling() throws Exception {
        Probe poll = new Probe();
        Probe giveUp = new Probe();
        // example
        ScheduledThreadPoolExecutor timers = Executors.builder()
                .threads(1)
                .threadNamePrefix("timer-")
                .failureListener((task, failure) -> System.err.println("a timer failed: " + failure))
                .buildScheduled();
        timers.setRemoveOnCancelPolicy(true);

        ScheduledFuture<?> polling = timers.scheduleWithFixedDelay(poll, 0, 5, TimeUnit.SECONDS);
        ScheduledFuture<?> timeOut = timers.schedule(giveUp, 1, TimeUnit.HOURS);
        timeOut.cancel(false);
        // end
        assertEquals("timer-1", poll.awaitRun().getName());
        assertEquals(1, timers.snapshot().cancelled());
        finish(timers);
        assertTrue(polling.isCancelled());
    }

    @Test
    void measuring() {
        ThreadPoolExecutor pool = Executors.builder().threads(3).build();
        MeterRegistry registry = new SimpleMeterRegistry();
        // example
        java.util.concurrent.ThreadPoolExecutor view = Executors.asJdkPool(pool);
        new ExecutorServiceMetrics(view, "workers", List.of()).bindTo(registry);
        // end
        assertEquals(3, registry.get("executor.pool.core").gauge().value());
        pool.shutdown();
    }
}
