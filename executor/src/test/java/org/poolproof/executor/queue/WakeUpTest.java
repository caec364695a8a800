package org.poolproof.executor.queue;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.queue.Caller.asleepIn;
import static org.poolproof.executor.queue.Caller.putting;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases of the argument in {@link Waiters}, each held open by a gate. */
class WakeUpTest {
    private final BlockingQueue<String> queue = new SegmentedQueue<>(2);

    private Callable<String> taking(boolean timed) {
        return timed ? () -> queue.poll(1, DAYS) : queue::take;
    }

    private Callable<Boolean> adding(String element, boolean timed) {
        return timed ? () -> queue.offer(element, 1, DAYS) : putting(queue, element);
    }

    /** Runs the steps while the sleeper, even if woken, cannot leave the stack. So all their signals count on it. */
    private static void whileHeldOnTheStack(Caller<?> sleeper, Runnable steps) {
        Object waiters;
        do {
            waiters = LockSupport.getBlocker(sleeper.thread);
        } while (waiters == null);
        synchronized (waiters) {
            steps.run();
        }
    }

    @Test
    @Timeout(30)
    void aSignalIsNotLostToALookThatParks() throws Exception {
        AtomicReference<Waiters> waiters = new AtomicReference<>();
        BooleanSupplier contendedLook = () -> {
            waiters.get().signal();
            LockSupport.park();
            return false;
        };
        waiters.set(new Waiters(contendedLook, Waiters.Order.OLDEST_FIRST, 0));
        waiters.get().await(Long.MAX_VALUE);
        assertFalse(waiters.get().hasSleepers());
    }

    @Test
    void newestSleeperIsWokenFirst() throws Exception {
        Caller<String> oldest = asleepIn(queue::take);
        Caller<String> middle = asleepIn(queue::take);
        Caller<String> newest = asleepIn(queue::take);
        for (Caller<String> next : List.of(newest, middle, oldest)) {
            queue.add("a");
            assertEquals("a", next.result());
        }
    }

    @Test
    void sleeperThatLeavesFromTheMiddleKeepsTheStackWhole() throws Exception {
        Caller<String> oldest = asleepIn(queue::take);
        Caller<String> middle = asleepIn(queue::take);
        Caller<String> newest = asleepIn(queue::take);
        middle.thread.interrupt();
        middle.assertInterrupted();
        queue.addAll(List.of("a", "a"));
        assertEquals("aa", newest.result() + oldest.result());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void consumerThatAbsorbedTwoSignalsWakesASuccessor(boolean timed) throws Exception {
        Caller<String> older = asleepIn(taking(timed));
        Caller<String> newer = asleepIn(taking(timed));
        whileHeldOnTheStack(newer, () -> queue.addAll(List.of("a", "a")));
        assertEquals("aa", newer.result() + older.result());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void interruptedConsumerPassesItsSignalOn(boolean timed) throws Exception {
        Caller<String> older = asleepIn(taking(timed));
        Caller<String> newer = asleepIn(taking(timed));
        whileHeldOnTheStack(newer, () -> {
            newer.thread.interrupt();
            queue.add("a");
        });
        newer.assertInterrupted();
        assertEquals("a", older.result());
    }

    @Test
    void consumerWokenForARemovedElementCanBeWokenAgain() throws Exception {
        Caller<String> consumer = asleepIn(queue::take);
        whileHeldOnTheStack(consumer, () -> {
            queue.add("removed");
            consumer.awaitState(Thread.State.BLOCKED, Thread.State.BLOCKED);
            queue.remove("removed");
        });
        consumer.awaitState(Thread.State.WAITING, Thread.State.WAITING);
        queue.add("a");
        assertEquals("a", consumer.result());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void producerThatAbsorbedTwoSignalsWakesASuccessor(boolean timed) throws Exception {
        queue.addAll(List.of("a", "b"));
        Caller<Boolean> older = asleepIn(adding("c", timed));
        Caller<Boolean> newer = asleepIn(adding("d", timed));
        whileHeldOnTheStack(newer, queue::clear);
        assertTrue(newer.result() && older.result());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void interruptedProducerPassesItsSignalOn(boolean timed) throws Exception {
        queue.addAll(List.of("a", "b"));
        Caller<Boolean> older = asleepIn(adding("c", timed));
        Caller<Boolean> newer = asleepIn(adding("d", timed));
        whileHeldOnTheStack(newer, () -> {
            newer.thread.interrupt();
            queue.remove("b");
        });
        newer.assertInterrupted();
        assertTrue(older.result());
        assertEquals(List.of("a", "c"), List.copyOf(queue));
    }

    @Test
    void changeMadeJustAfterTheLastLookOfASpinCancelsTheSleep() throws Exception {
        // The one look of the spin finds nothing. The change comes right behind it, when there is no sleeper to signal.
        AtomicBoolean holds = new AtomicBoolean();
        Waiters waiters = new Waiters(() -> holds.getAndSet(true), Waiters.Order.NEWEST_FIRST, 1);
        Caller<Boolean> spinner = Caller.running(() -> {
            waiters.await(Long.MAX_VALUE);
            holds.set(false);
            waiters.await(Long.MAX_VALUE);
            return true;
        });
        assertTrue(spinner.result());
    }
}
