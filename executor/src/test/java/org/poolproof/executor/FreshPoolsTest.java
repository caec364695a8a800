package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.executor.support.Await;

/** Two submitters race a shutdown, on real threads, in many fresh pools. */
class FreshPoolsTest {
    private static final int POOLS = 100_000;
    private static final int TASKS_EACH = 2;

    /** One pool, and how many fates each of its tasks has met. */
    private static final class Round {
        final AtomicIntegerArray fates = new AtomicIntegerArray(2 * TASKS_EACH);
        final CountDownLatch terminated = new CountDownLatch(1);
        final ThreadPoolExecutor pool;
        final boolean abrupt;
        final int shutdownAfter;

        Round(SplittableRandom random) {
            int max = 1 + random.nextInt(2);
            int capacity = random.nextInt(4);
            BlockingQueue<Runnable> queue = capacity == 0 ? new SynchronousQueue<>() : new SegmentedQueue<>(capacity);
            pool = new ThreadPoolExecutor(random.nextInt(max + 1), max, random.nextInt(2), NANOSECONDS, queue) {
                @Override
                protected void terminated() {
                    terminated.countDown();
                }
            };
            // A rejected task, like one that is handed back, is run to record that fate.
            pool.setRejectedExecutionHandler((task, executor) -> task.run());
            abrupt = random.nextBoolean();
            shutdownAfter = random.nextInt(TASKS_EACH + 1);
        }

        void submit(int task) {
            pool.execute(() -> fates.incrementAndGet(task));
        }

        void shutDown() {
            if (abrupt) {
                pool.shutdownNow().forEach(Runnable::run);
            } else {
                pool.shutdown();
            }
        }
    }

    private final AtomicReference<Round> current = new AtomicReference<>();
    private final CyclicBarrier inStep = new CyclicBarrier(2);

    @Test
    void noTaskIsLostOrDoubledAndEveryPoolTerminates() throws Exception {
        Future<Object> rival = Await.inBackground(this::submitInEveryRound);
        SplittableRandom random = new SplittableRandom(1);
        int closedMidway = 0;
        for (int i = 0; i < POOLS; i++) {
            Round round = new Round(random);
            current.set(round);
            meet();
            for (int task = 0; task <= TASKS_EACH; task++) {
                if (task == round.shutdownAfter) {
                    round.shutDown();
                }
                if (task < TASKS_EACH) {
                    round.submit(task);
                }
            }
            meet();
            // Not by awaitTermination: it would start a worker for a stranded task, and so hide the fault.
            assertTrue(round.terminated.await(Await.SECONDS, SECONDS), round.pool::toString);
            assertEquals("[1, 1, 1, 1]", round.fates.toString(), "the fates of the tasks in pool " + i);
            closedMidway += round.shutdownAfter == 0 && round.pool.getCompletedTaskCount() > 0 ? 1 : 0;
        }
        Await.result(rival);
        assertTrue(closedMidway > 0, "the rival never got a task in before a shutdown");
    }

    private Object submitInEveryRound() throws Exception {
        for (int i = 0; i < POOLS; i++) {
            meet();
            for (int task = 0; task < TASKS_EACH; task++) {
                current.get().submit(TASKS_EACH + task);
            }
            meet();
        }
        return null;
    }

    private void meet() throws Exception {
        inStep.await(Await.SECONDS, SECONDS);
    }
}
