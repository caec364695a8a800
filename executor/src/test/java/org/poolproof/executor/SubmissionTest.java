package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.function.Predicate;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** Where tasks go, and what the statistics say of them, alike on both pools. */
class SubmissionTest {
    private final ScriptedFactory factory = new ScriptedFactory();
    private final Gate gate = new Gate();

    private ThreadPoolExecutor pool(int core, int max, BlockingQueue<Runnable> queue) {
        return track(new ThreadPoolExecutor(core, max, 1, DAYS, queue, factory));
    }

    /** One worker at the gate, and a queue of 1 that holds {@code queued}. */
    private ThreadPoolExecutor fullPool(Runnable queued, RejectedExecutionHandler handler) throws Exception {
        ThreadPoolExecutor pool = pool(1, 1, new ArrayBlockingQueue<>(1));
        pool.setRejectedExecutionHandler(handler);
        pool.execute(gate);
        gate.awaitArrivals(1);
        pool.execute(queued);
        return pool;
    }

    @OnBothPools
    void tasksFillTheCoreThenTheQueueThenTheMaximumAndAreThenRejected() throws Exception {
        ThreadPoolExecutor pool = pool(1, 2, new ArrayBlockingQueue<>(1));
        Probe queued = new Probe();
        Probe rejected = new Probe();
        pool.execute(gate);
        pool.execute(queued);
        assertEquals(1, pool.getPoolSize());
        pool.execute(gate);
        gate.awaitArrivals(2);
        RejectedExecutionException e = assertThrows(RejectedExecutionException.class, () -> pool.execute(rejected));

        String figures = "[Running, pool size = 2, active threads = 2, queued tasks = 1, completed tasks = 0]";
        assertTrue(e.getMessage().endsWith(figures), e.getMessage());
        assertEquals(List.of(queued), List.copyOf(pool.getQueue()));
        assertEquals(2, pool.getActiveCount());
        assertEquals(3, pool.getTaskCount());

        gate.open();
        finish(pool);
        assertEquals(List.of(1, 0), List.of(queued.runs(), rejected.runs()));
        assertEquals(List.of(0, 0, 2), List.of(pool.getPoolSize(), pool.getActiveCount(), pool.getLargestPoolSize()));
        assertEquals(List.of(3L, 3L), List.of(pool.getTaskCount(), pool.getCompletedTaskCount()));
    }

    @OnBothPools
    void belowTheCoreSizeATaskGetsANewWorkerEvenBesideAnIdleOne() {
        ThreadPoolExecutor pool = pool(2, 2, new LinkedBlockingQueue<>());
        Probe first = new Probe();
        Probe second = new Probe();
        pool.execute(first);
        Await.parked(first.awaitRun());
        pool.execute(second);
        assertNotSame(first.awaitRun(), second.awaitRun());
    }

    @OnBothPools
    void coreSizeZeroStillGetsOneWorkerAndKeepsOrder() throws Exception {
        ThreadPoolExecutor pool = pool(0, 5, new LinkedBlockingQueue<>());
        List<Integer> order = new CopyOnWriteArrayList<>();
        List.of(1, 2, 3).forEach(n -> pool.execute(() -> order.add(n)));
        finish(pool);
        assertEquals(List.of(1, 2, 3), order);
        assertEquals(1, pool.getLargestPoolSize());
    }

    @OnBothPools
    void anyBlockingQueueServes() throws Exception {
        List<BlockingQueue<Runnable>> queues = List.of(
                new ArrayBlockingQueue<>(50),
                new LinkedBlockingDeque<>(),
                new LinkedTransferQueue<>(),
                new SynchronousQueue<>(),
                new PriorityBlockingQueue<>(1, Comparator.comparingInt(System::identityHashCode)));
        for (BlockingQueue<Runnable> queue : queues) {
            ThreadPoolExecutor pool = pool(2, 50, queue);
            Probe task = new Probe();
            Collections.nCopies(50, task).forEach(pool::execute);
            finish(pool);
            assertEquals(50, task.runs(), queue.getClass().getName());
        }
    }

    @OnBothPools
    void whatTheQueueThrowsReachesTheSubmitterAndHarmsNothing() throws Exception {
        ThreadPoolExecutor pool = pool(0, 1, new PriorityBlockingQueue<>());
        assertThrows(ClassCastException.class, () -> pool.execute(new Probe()));
        finish(pool);
    }

    @OnBothPools
    void theCachedPoolReusesAnIdleWorkerAndOtherwiseGrows() throws Exception {
        ExecutorService pool = track(Executors.newCachedThreadPool(factory));
        Probe first = new Probe();
        pool.execute(first);
        Await.parked(first.awaitRun());
        Collections.nCopies(3, gate).forEach(pool::execute);
        gate.awaitArrivals(3);
        assertEquals(3, factory.threads().size());
        assertEquals(60, ((ThreadPoolExecutor) pool).getKeepAliveTime(SECONDS));
    }

    @OnBothPools
    void theFixedPoolQueuesWithoutLimit() throws Exception {
        ThreadPoolExecutor pool = (ThreadPoolExecutor) track(Executors.newFixedThreadPool(2, factory));
        Collections.nCopies(1000, gate).forEach(pool::execute);
        gate.awaitArrivals(2);
        assertEquals(
                List.of(2, 998), List.of(pool.getPoolSize(), pool.getQueue().size()));
    }

    @OnBothPools
    void callerRunsUsesTheSubmitterUntilShutdown() throws Exception {
        ThreadPoolExecutor pool = fullPool(new Probe(), new ThreadPoolExecutor.CallerRunsPolicy());
        Probe task = new Probe();
        pool.execute(task);
        assertSame(Thread.currentThread(), task.awaitRun());
        pool.shutdown();
        pool.execute(task);
        assertEquals(1, task.runs());
    }

    @OnBothPools
    void discardDropsTheNewTaskAndLeavesItsFuturePending() throws Exception {
        ThreadPoolExecutor pool = fullPool(new Probe(), new ThreadPoolExecutor.DiscardPolicy());
        Future<?> dropped = pool.submit(new Probe());
        gate.open();
        finish(pool);
        assertFalse(dropped.isDone());
    }

    @OnBothPools
    void discardOldestSwapsTheHeadForTheNewTaskUntilShutdown() throws Exception {
        ThreadPoolExecutor pool = fullPool(new Probe(), new ThreadPoolExecutor.DiscardOldestPolicy());
        Probe newer = new Probe();
        pool.execute(newer);
        pool.shutdown();
        pool.execute(new Probe());
        assertEquals(List.of(newer), List.copyOf(pool.getQueue()));
    }

    @OnBothPools
    void aRemovedTaskNeverRuns() throws Exception {
        Probe queued = new Probe();
        ThreadPoolExecutor pool = fullPool(queued, new ThreadPoolExecutor.AbortPolicy());
        assertFalse(pool.remove(gate));
        assertFalse(pool.remove(null));
        assertTrue(pool.remove(queued));
        assertFalse(pool.remove(queued));
        gate.open();
        finish(pool);
        assertEquals(0, queued.runs());
    }

    @OnBothPools
    void purgeRemovesOnlyCancelledFuturesEvenWhereIteratorsFailFast() throws Exception {
        BlockingQueue<Runnable> failFast = new LinkedBlockingQueue<>() {
            @Override
            public Iterator<Runnable> iterator() {
                throw new ConcurrentModificationException();
            }

            @Override
            public boolean removeIf(Predicate<? super Runnable> filter) {
                throw new ConcurrentModificationException();
            }
        };
        for (BlockingQueue<Runnable> queue : List.of(new LinkedBlockingQueue<Runnable>(), failFast)) {
            ThreadPoolExecutor pool = pool(1, 1, queue);
            pool.execute(gate);
            pool.submit(new Probe()).cancel(false);
            Future<?> kept = pool.submit(new Probe());
            pool.purge();
            assertEquals(List.of(kept), List.of(queue.toArray()));
        }
    }

    @OnBothPools
    void aWaitingWorkerKeepsNoFinishedTaskAlive() {
        ThreadPoolExecutor pool = pool(1, 1, new LinkedBlockingQueue<>());
        for (int i = 0; i < 2; i++) {
            WeakReference<Runnable> task = executeAndForget(pool);
            Await.until(() -> {
                System.gc();
                return task.refersTo(null);
            });
        }
    }

    private static WeakReference<Runnable> executeAndForget(ThreadPoolExecutor pool) {
        Probe task = new Probe();
        pool.execute(task);
        return new WeakReference<>(task);
    }
}
