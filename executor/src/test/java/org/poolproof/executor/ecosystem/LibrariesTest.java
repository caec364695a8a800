package org.poolproof.executor.ecosystem;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import com.codahale.metrics.InstrumentedExecutorService;
import com.codahale.metrics.MetricRegistry;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.Executors;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.concurrent.ConcurrentTaskExecutor;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;

/** Our pools under the real libraries that people put on top of the JDK's. */
@ExtendWith(Pools.class)
class LibrariesTest {
    private final Gate gate = new Gate();
    private final Probe task = new Probe();
    private final ThreadPoolExecutor pool = track(Executors.builder()
            .threads(1, 2)
            .queueCapacity(3)
            .threadNamePrefix("ours-")
            .build());
    private final ScheduledThreadPoolExecutor timers =
            track(Executors.builder().threads(1).threadNamePrefix("timer-").buildScheduled());

    private static String threadName() {
        return Thread.currentThread().getName();
    }

    /** Leaves one task completed, one active and two queued. */
    private void load() throws InterruptedException {
        List.of(task, gate, task, task).forEach(pool::execute);
        gate.awaitArrivals(1);
    }

    @Test
    void micrometerReadsItsGaugesThoughNobodyKeepsTheView() throws Exception {
        var registry = new SimpleMeterRegistry();
        new ExecutorServiceMetrics(Executors.asJdkPool(pool), "ours", List.of()).bindTo(registry);
        load();
        System.gc();
        Map.of("active", 1, "queued", 2, "queue.remaining", 1, "pool.size", 1, "pool.core", 1, "pool.max", 2)
                .forEach((name, value) -> assertEquals(
                        (double) value, registry.get("executor." + name).gauge().value(), name));
        assertEquals(1, registry.get("executor.completed").functionCounter().count());
    }

    @Test
    void dropwizardReadsItsGaugesAndCountsRejections() throws Exception {
        var registry = new MetricRegistry();
        ExecutorService measured = new InstrumentedExecutorService(Executors.asJdkPool(pool), registry, "ours");
        load();
        Map.of("tasks.active", 1, "tasks.queued", 2, "tasks.completed", 1L, "pool.size", 1, "pool.max", 2)
                .forEach((name, value) -> assertEquals(
                        value, registry.getGauges().get("ours." + name).getValue(), name));
        measured.shutdown();
        assertThrows(RejectedExecutionException.class, () -> measured.execute(task));
        assertEquals(1, registry.counter("ours.rejected").getCount());
    }

    @Test
    void guavasExitingExecutorTurnsOurWorkersIntoDaemons() throws Exception {
        ExecutorService exiting = MoreExecutors.getExitingExecutorService(Executors.asJdkPool(pool), 1, SECONDS);
        Thread worker = Await.result(exiting.submit(Thread::currentThread));
        assertTrue(worker.isDaemon());
        assertEquals("ours-1", worker.getName());
        finish(exiting);
        assertTrue(pool.isTerminated());
    }

    @Test
    void guavasListeningDecoratorChainsAndCancels() throws Exception {
        var name = MoreExecutors.listeningDecorator(pool).submit(LibrariesTest::threadName);
        assertEquals("ours-1 timer-1", Await.result(Futures.transform(name, it -> it + " " + threadName(), timers)));
        timers.setRemoveOnCancelPolicy(true);
        var listening = MoreExecutors.listeningDecorator(timers);
        assertTrue(listening.schedule(task, 1, DAYS).cancel(false));
        assertTrue(timers.getQueue().isEmpty());
    }

    @Test
    void guavasFutureIsCancelledWhenShutdownRulesItsTaskOut() throws Exception {
        Future<?> periodic = MoreExecutors.listeningDecorator(timers).scheduleAtFixedRate(task, 1, 1, DAYS);
        Future<?> delayed = MoreExecutors.listeningDecorator(timers).schedule(task, 1, DAYS);
        timers.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        finish(timers);
        assertTrue(periodic.isCancelled() && delayed.isCancelled());
    }

    @Test
    void springRunsSchedulesAndTranslatesRejections() throws Exception {
        var executor = new ConcurrentTaskExecutor(pool);
        assertEquals("ours-1", Await.result(executor.submitCompletable(LibrariesTest::threadName)));
        Future<?> periodic = new ConcurrentTaskScheduler(timers).scheduleAtFixedRate(task, Duration.ofMillis(1));
        Await.until(() -> task.runs() >= 3);
        assertTrue(periodic.cancel(false));
        pool.shutdown();
        assertThrows(TaskRejectedException.class, () -> executor.execute(task));
    }

    @Test
    void completableFutureStagesRunOnThePoolsTheyName() throws Exception {
        var names = CompletableFuture.supplyAsync(LibrariesTest::threadName, pool)
                .thenApplyAsync(first -> first + " " + threadName(), timers);
        assertEquals("ours-1 timer-1", Await.result(names));
    }

    @Test
    void theJdksHttpServerAnswersOnOurWorkers() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        server.setExecutor(pool);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(threadName().getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        URI uri = new URI(
                "http", null, loopback.getHostAddress(), server.getAddress().getPort(), "/", null, null);
        try (InputStream answer = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            assertEquals("ours-1", new String(answer.readAllBytes(), UTF_8));
        } finally {
            server.stop(0);
        }
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void virtualThreadsServeAsWorkersAndAreInterruptedByShutdownNow() throws Exception {
        Object threads = Thread.class.getMethod("ofVirtual").invoke(null);
        var virtual = (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(threads);
        for (ThreadPoolExecutor each : List.of(pool, timers)) {
            each.setThreadFactory(virtual);
            Thread worker = Await.result(each.submit(Thread::currentThread));
            assertEquals(true, Thread.class.getMethod("isVirtual").invoke(worker));
            each.execute(gate);
            gate.awaitArrivals(1);
            each.shutdownNow();
            assertTerminates(each);
        }
        assertEquals(2, gate.interrupts());
    }
}
