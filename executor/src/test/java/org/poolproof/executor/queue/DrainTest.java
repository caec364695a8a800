package org.poolproof.executor.queue;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;

/** What {@code drainTo} does when its collection refuses an element, stalls, or comes back to the queue. */
class DrainTest {
    private final BlockingQueue<Integer> queue = new SegmentedQueue<>(5, 2, 0);

    DrainTest() {
        queue.addAll(List.of(1, 2, 3, 4, 5));
    }

    private static List<Integer> sinkThat(Consumer<Integer> action) {
        return new ArrayList<>() {
            @Override
            public boolean add(Integer element) {
                action.accept(element);
                return super.add(element);
            }
        };
    }

    @Test
    void aRefusedElementStaysAtTheHead() {
        assertThrows(IllegalStateException.class, () -> queue.drainTo(new ArrayBlockingQueue<>(2)));
        assertEquals(List.of(3, 4, 5), List.copyOf(queue));
    }

    @Test
    void aRefusedTimerStaysQueued() throws Exception {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
        Gate gate = new Gate();
        pool.execute(gate);
        gate.awaitArrivals(1);
        queue.forEach(each -> pool.schedule(() -> {}, 0, SECONDS).isDone());

        assertThrows(IllegalStateException.class, () -> pool.getQueue().drainTo(new ArrayBlockingQueue<>(2)));
        assertEquals(3, pool.shutdownNow().size());
    }

    @Test
    void aPollWaitsForTheAnswerAndGetsTheRefusedElement() throws Exception {
        Gate deciding = new Gate();
        Runnable refusal = deciding.thenThrow(new IllegalArgumentException());
        Await.Call<Integer> drain = Await.inBackground(() -> queue.drainTo(sinkThat(element -> refusal.run())));
        deciding.awaitArrivals(1);
        assertEquals(List.of(1, 2, 3, 4, 5), List.copyOf(queue));
        assertFalse(queue.offer(6));
        Await.Call<Integer> poll = Await.inBackground(queue::poll);
        Await.until(() -> poll.thread.getState() == Thread.State.BLOCKED);

        deciding.open();

        assertEquals(IllegalArgumentException.class, Await.failure(drain).getClass());
        assertEquals(1, Await.result(poll));
    }

    @Test
    void aCollectionThatTakesFromTheQueueIsRefusedWithNothingLost() {
        assertThrows(IllegalStateException.class, () -> queue.drainTo(sinkThat(element -> queue.poll())));
        assertEquals(5, queue.size());
    }
}
