package org.poolproof.executor.scheduled;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;

/** What {@code getQueue} offers, on our scheduled pool and on the JDK's. */
@ExtendWith(Pools.class)
class LiveQueueTest {
    private final ScheduledThreadPoolExecutor pool = track(new ScheduledThreadPoolExecutor(1, new ScriptedFactory()));
    private final BlockingQueue<Runnable> queue = pool.getQueue();
    private final Probe task = new Probe();

    private Runnable in(long days) {
        return (Runnable) pool.schedule(task, days, DAYS);
    }

    private void occupyTheWorker() throws InterruptedException {
        Gate gate = new Gate();
        pool.execute(gate);
        gate.awaitArrivals(1);
    }

    @OnBothPools
    void onlyTasksThatAreDueCanBeTaken() throws Exception {
        occupyTheWorker();
        Runnable far = in(1);
        List<Runnable> due = List.of(in(0), in(0), in(0), in(0), in(0));
        List<Runnable> taken = new ArrayList<>(List.of(queue.poll(), queue.take(), queue.poll(1, DAYS)));
        assertEquals(1, queue.drainTo(taken, 1));
        assertEquals(0, queue.drainTo(taken, 0));
        assertEquals(1, queue.drainTo(taken));
        assertEquals(due, taken);
        assertNull(queue.poll());
        assertNull(queue.poll(2, MILLISECONDS));
        assertNull(queue.poll(Long.MIN_VALUE, DAYS));
        assertSame(far, queue.peek());
    }

    @OnBothPools
    void takeWaitsForATaskAndCanBeInterrupted() throws Exception {
        occupyTheWorker();
        var first = Await.inBackground(queue::take);
        Await.parked(first.thread);
        var second = Await.inBackground(queue::take);
        Await.parked(second.thread);
        first.thread.interrupt();
        assertInstanceOf(InterruptedException.class, Await.failure(first));
        assertSame(pool.schedule(task, 1, MILLISECONDS), Await.result(second));
    }

    @OnBothPools
    void itIsACollectionOfTheFutures() {
        Runnable first = in(1);
        Runnable second = in(2);
        assertEquals(Set.of(first, second), Set.of(queue.toArray()));
        assertEquals(Set.of(first, second), Set.of(queue.toArray(new Runnable[0])));
        assertEquals(Integer.MAX_VALUE, queue.remainingCapacity());
        assertFalse(queue.contains(task) || queue.contains(null) || queue.remove(null));
        assertTrue(queue.removeIf(first::equals));
        assertFalse(queue.contains(first));
        assertTrue(queue.contains(second));
        queue.clear();
        assertNull(queue.peek());
        assertFalse(queue.remove(second));
    }

    @OnBothPools
    void anIteratorOutlivesChanges() {
        Runnable only = in(1);
        Iterator<Runnable> iterator = queue.iterator();
        assertThrows(IllegalStateException.class, iterator::remove);
        Runnable later = in(2);
        assertSame(only, iterator.next());
        iterator.remove();
        assertThrows(IllegalStateException.class, iterator::remove);
        assertThrows(NoSuchElementException.class, iterator::next);
        assertEquals(List.of(later), queue.stream().toList());
    }

    @OnBothPools
    void badArgumentsAreRefused() {
        assertThrows(NullPointerException.class, () -> queue.offer(null));
        assertThrows(ClassCastException.class, () -> queue.offer(task));
        assertThrows(NullPointerException.class, () -> queue.drainTo(null));
        assertThrows(IllegalArgumentException.class, () -> queue.drainTo(queue));
    }

    @OnBothPools
    void anotherPoolsFuturesCanBePutInAndAreTreatedLikeItsOwn() throws Exception {
        var other = track(new ScheduledThreadPoolExecutor(1));
        Gate gate = new Gate();
        other.execute(gate);
        Future<?> due = other.submit(task);
        Future<?> periodic = other.scheduleAtFixedRate(task, 1, 1, DAYS);
        gate.awaitArrivals(1);
        other.getQueue().clear();
        pool.prestartCoreThread();
        queue.put((Runnable) due);
        assertTrue(queue.offer((Runnable) periodic, 1, DAYS));
        Await.result(due);
        assertSame(periodic, queue.peek());
        finish(pool);
        assertTrue(periodic.isCancelled());
    }

    @Test
    void equalDeadlinesKeepTheirSubmissionOrder() {
        // The longest delay reaches past the end of the clock, which makes the deadlines equal.
        List<Runnable> tasks = new ArrayList<>(
                Stream.generate(() -> in(Long.MAX_VALUE)).limit(300).toList());
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            assertTrue(queue.remove(tasks.remove(random.nextInt(tasks.size()))));
        }
        assertEquals(tasks, pool.shutdownNow());
    }

    @Test
    void peekAndShutdownNowGoByDeadline() {
        Runnable third = in(3);
        Runnable second = in(2);
        assertSame(second, queue.peek());
        Runnable first = in(1);
        assertEquals(List.of(first, second, third), pool.shutdownNow());
    }

    @Test
    void aTaskThatHasLeftIsNotKeptAlive() throws Exception {
        pool.setRemoveOnCancelPolicy(true);
        in(2);
        var cancelled = new WeakReference<>(pool.schedule(task, 1, DAYS));
        cancelled.get().cancel(false);
        var ran = new WeakReference<>(pool.submit(task));
        Await.until(() -> {
            System.gc();
            return cancelled.get() == null && ran.get() == null;
        });
    }
}
