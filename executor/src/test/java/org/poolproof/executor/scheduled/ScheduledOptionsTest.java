package org.poolproof.executor.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.assertTerminates;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.Executors;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.RejectedExecutionHandler;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** The builder's options, and the snapshot, on a scheduled pool. */
@ExtendWith(Pools.class)
@SuppressWarnings("FutureReturnValueIgnored") // Many tasks are there only to fill the queue.
class ScheduledOptionsTest {
    private final PoolBuilder builder = Executors.builder().threads(1).threadFactory(new ScriptedFactory());
    private final Gate gate = new Gate();
    private final Probe task = new Probe();
    private final RuntimeException failure = new RuntimeException("planned");
    private final List<Object> heard = new CopyOnWriteArrayList<>();

    private void fail() {
        throw failure;
    }

    @Test
    void sizesTimesNamesAndTheHandlerReachThePool() throws Exception {
        RejectedExecutionHandler handler = new ThreadPoolExecutor.DiscardPolicy();
        var pool = track(builder.keepAlive(Duration.ofDays(2))
                .coreTimeOut()
                .threadNamePrefix("timer-")
                .rejectionHandler(handler)
                .buildScheduled());
        assertEquals("timer-1", Await.result(pool.submit(Thread::currentThread)).getName());
        assertEquals(1, pool.getCorePoolSize());
        assertEquals(2, pool.getKeepAliveTime(DAYS));
        assertTrue(pool.allowsCoreThreadTimeOut());
        assertSame(handler, pool.getRejectedExecutionHandler());
        pool.setCorePoolSize(5);
        assertEquals(5, pool.getCorePoolSize());
    }

    @Test
    void senselessOptionsAreRefusedWithTheReason() {
        assertRefused("given queue", Executors.builder().queue(new LinkedBlockingQueue<>()));
        assertRefused("queueCapacity", Executors.builder().queueCapacity(10));
        assertRefused("blockingSubmit", Executors.builder().blockingSubmit(Duration.ofSeconds(1)));
        assertRefused("growFirst", Executors.builder().threads(1, 2).growFirst());
        assertRefused("never be reached", Executors.builder().threads(1, 2));
        assertRefused("negative", Executors.builder().threads(-1, 1));
        assertEquals(0, builder.threads(0, 1).buildScheduled().getCorePoolSize());
    }

    private static void assertRefused(String reason, PoolBuilder senseless) {
        String message = assertThrows(IllegalArgumentException.class, senseless::buildScheduled)
                .getMessage();
        assertTrue(message.contains(reason), message);
    }

    @Test
    void theListenerHearsOfEveryKindOfTaskThatFails() throws Exception {
        var pool = track(
                builder.failureListener((failed, thrown) -> heard.add(thrown)).buildScheduled());
        pool.execute(this::fail);
        pool.execute(task);
        Await.failure(pool.schedule(this::fail, 1, MILLISECONDS));
        Await.failure(pool.scheduleWithFixedDelay(this::fail, 0, 1, DAYS));
        pool.invokeAll(List.of(Executors.callable(this::fail)));
        finish(pool);
        assertEquals(Collections.nCopies(4, failure), heard);
        assertEquals(4, pool.snapshot().failed());
        assertEquals(1, pool.snapshot().completed());
    }

    @Test
    void aPeriodicFailureIsHeardOnceThoughAnotherWorkerIsReadyForTheNextRun() throws Exception {
        AtomicInteger runs = new AtomicInteger();
        var pool = track(builder.threads(2)
                .failureListener((failed, thrown) -> heard.addAll(List.of(failed, thrown)))
                .taskDecorator(future -> () -> {
                    future.run();
                    if (((RunnableScheduledFuture<?>) future).isPeriodic() && runs.get() == 1) {
                        gate.run();
                    }
                })
                .buildScheduled());
        Runnable failsSecondTime = () -> {
            if (runs.incrementAndGet() == 2) {
                fail();
            }
        };
        Future<?> periodic = pool.scheduleAtFixedRate(failsSecondTime, 0, 1, NANOSECONDS);
        gate.awaitArrivals(1);
        // Were the overdue run queued already, the other worker would take it before this task.
        Await.result(pool.submit(task));
        assertEquals(1, runs.get());
        gate.open();
        Await.failure(periodic);
        finish(pool);
        assertEquals(List.of(periodic, failure), heard);
    }

    @Test
    void theDecoratorCarriesTheSubmittersContextToEveryRun() throws Exception {
        ThreadLocal<String> context = new ThreadLocal<>();
        var pool = track(builder.taskDecorator(future -> {
                    String captured = context.get();
                    return () -> {
                        context.set(captured);
                        future.run();
                        context.remove();
                    };
                })
                .buildScheduled());
        context.set("delayed");
        assertEquals("delayed", Await.result(pool.schedule(context::get, 1, MILLISECONDS)));
        context.set("periodic");
        Future<?> periodic = pool.scheduleAtFixedRate(() -> heard.add(context.get()), 0, 1, MILLISECONDS);
        Await.until(() -> heard.size() >= 3);
        periodic.cancel(false);
        assertEquals(Collections.nCopies(3, "periodic"), List.copyOf(heard).subList(0, 3));
        Runnable far = (Runnable) pool.schedule(task, 1, DAYS);
        assertTrue(pool.remove(far));
    }

    @Test
    void aDecoratorThatThrowsOnTheWorkerEndsAPeriodicTask() throws Exception {
        var pool = track(builder.taskDecorator(future -> () -> {
                    future.run();
                    fail();
                })
                .buildScheduled());
        assertSame(failure, Await.failure(pool.scheduleAtFixedRate(task, 0, 1, NANOSECONDS)));
        finish(pool);
        assertEquals(1, task.runs());
    }

    @Test
    void droppedFuturesAreCancelled() throws Exception {
        var pool = track(builder.cancelDroppedFutures()
                .rejectionHandler(new ThreadPoolExecutor.DiscardPolicy())
                .buildScheduled());
        pool.execute(gate);
        gate.awaitArrivals(1);
        Future<?> far = pool.scheduleAtFixedRate(task, 1, 1, DAYS);
        var all = Await.inBackground(() -> pool.invokeAll(List.of(Executors.callable(task))));
        Await.until(() -> pool.getQueue().size() == 2);
        pool.shutdownNow();
        assertTrue(far.isCancelled());
        assertTrue(Await.result(all).get(0).isCancelled());
        assertTrue(pool.schedule(task, 1, DAYS).isCancelled());
    }

    @Test
    void theSnapshotCountsEachTaskOnce() throws Exception {
        var pool = track(builder.buildScheduled());
        pool.execute(gate);
        gate.awaitArrivals(1);
        pool.schedule(task, 1, DAYS).cancel(false);
        pool.purge();
        pool.submit(task).cancel(false);
        pool.execute(this::fail);
        pool.scheduleAtFixedRate(task, 0, 1, DAYS);
        pool.remove((Runnable) pool.schedule(task, 1, DAYS));
        pool.setRemoveOnCancelPolicy(true);
        pool.schedule(task, 1, DAYS).cancel(false);
        pool.schedule(task, 1, DAYS);
        assertCounts(
                pool, "queued = 4, active = 1, completed = 0, failed = 0, cancelled = 2, rejected = 0, removed = 1");
        gate.open();
        Await.until(() -> pool.getCompletedTaskCount() == 4 && pool.getActiveCount() == 0);
        // The periodic task's second run is a ninth task.
        assertCounts(
                pool, "queued = 2, active = 0, completed = 2, failed = 1, cancelled = 3, rejected = 0, removed = 1");
        pool.shutdown();
        assertThrows(RejectedExecutionException.class, () -> pool.execute(task));
        pool.shutdownNow();
        assertTerminates(pool);
        assertCounts(
                pool, "queued = 0, active = 0, completed = 2, failed = 1, cancelled = 4, rejected = 1, removed = 2");
    }

    private static void assertCounts(ThreadPoolExecutor pool, String counts) {
        String snapshot = pool.snapshot().toString();
        assertEquals(counts, snapshot.substring(snapshot.indexOf("queued")));
    }
}
