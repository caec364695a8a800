package org.poolproof.executor.queue;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.queue.Caller.asleepIn;
import static org.poolproof.executor.queue.Caller.putting;
import static org.poolproof.executor.queue.Caller.running;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** What {@link BlockingQueue} promises beyond {@code Queue}. The JDK's queue runs it too, which checks the tests. */
class BlockingContractTest {
    @Nested
    class Jdk extends Contract {
        @Override
        <E> BlockingQueue<E> queue(int capacity) {
            return new LinkedBlockingQueue<>(capacity);
        }
    }

    @Nested
    class AsShipped extends Contract {
        @Override
        <E> BlockingQueue<E> queue(int capacity) {
            return new SegmentedQueue<>(capacity);
        }
    }

    @Nested
    class TinySegmentsAndNoSpin extends Contract {
        @Override
        <E> BlockingQueue<E> queue(int capacity) {
            return new SegmentedQueue<>(capacity, 2, 0);
        }
    }

    abstract static class Contract {
        abstract <E> BlockingQueue<E> queue(int capacity);

        private BlockingQueue<String> full(String... elements) {
            BlockingQueue<String> queue = queue(elements.length);
            queue.addAll(List.of(elements));
            return queue;
        }

        @Test
        void badArgumentsAreRefused() {
            BlockingQueue<String> queue = queue(1);
            assertThrows(IllegalArgumentException.class, () -> queue(0));
            assertThrows(IllegalArgumentException.class, () -> queue(-1));
            assertThrows(NullPointerException.class, () -> queue.put(null));
            assertThrows(NullPointerException.class, () -> queue.offer(null, 1, DAYS));
            assertThrows(NullPointerException.class, () -> queue.poll(1, null));
            assertThrows(NullPointerException.class, () -> queue.drainTo(null));
            assertThrows(IllegalArgumentException.class, () -> queue.drainTo(queue));
            assertFalse(queue.remove(null));
            assertFalse(queue.contains(null));
        }

        @Test
        void fullQueueRefusesUntilAnElementLeavesFromAnywhere() {
            BlockingQueue<String> queue = full("a", "b", "c");
            assertFalse(queue.offer("d"));
            assertThrows(IllegalStateException.class, () -> queue.add("d"));
            assertTrue(queue.remove("b"));
            assertEquals(1, queue.remainingCapacity());
            assertTrue(queue.offer("d"));
            assertFalse(queue.offer("e"));
            assertEquals(List.of("a", "c", "d"), List.copyOf(queue));
        }

        @Test
        void waitingConsumerGetsTheNextElement() throws Exception {
            BlockingQueue<String> queue = queue(1);
            for (Callable<String> call :
                    List.<Callable<String>>of(queue::take, () -> queue.poll(Long.MAX_VALUE, DAYS))) {
                Caller<String> consumer = asleepIn(call);
                queue.add("a");
                assertEquals("a", consumer.result());
            }
        }

        @Test
        void everyWayOfMakingRoomWakesAProducer() throws Exception {
            List<Consumer<BlockingQueue<String>>> ways = List.of(
                    BlockingQueue::poll,
                    BlockingQueue::clear,
                    queue -> queue.remove("b"),
                    queue -> queue.removeIf("b"::equals),
                    queue -> queue.drainTo(new ArrayList<>(), 1));
            for (Consumer<BlockingQueue<String>> makeRoom : ways) {
                for (boolean timed : List.of(false, true)) {
                    BlockingQueue<String> queue = full("a", "b");
                    Caller<Boolean> producer =
                            asleepIn(timed ? () -> queue.offer("c", Long.MAX_VALUE, DAYS) : putting(queue, "c"));
                    makeRoom.accept(queue);
                    assertTrue(producer.result());
                    assertTrue(queue.contains("c"));
                }
            }
        }

        @Test
        void timedCallsGiveUpNoSoonerThanAsked() throws Exception {
            long start = System.nanoTime();
            assertNull(queue(1).poll(20, MILLISECONDS));
            long between = System.nanoTime();
            assertFalse(full("a").offer("b", 20, MILLISECONDS));
            assertTrue(between - start >= MILLISECONDS.toNanos(20));
            assertTrue(System.nanoTime() - between >= MILLISECONDS.toNanos(20));
        }

        @Test
        void timeOutOfZeroOrLessTriesOnce() throws Exception {
            for (long timeout : new long[] {0, -1, Long.MIN_VALUE}) {
                BlockingQueue<String> queue = queue(1);
                assertNull(queue.poll(timeout, DAYS));
                assertTrue(queue.offer("a", timeout, DAYS));
                assertFalse(queue.offer("b", timeout, DAYS));
                assertEquals("a", queue.poll(timeout, DAYS));
            }
        }

        private static List<Callable<?>> blockingCalls(BlockingQueue<String> source, BlockingQueue<String> sink) {
            return List.of(
                    source::take, () -> source.poll(1, DAYS), putting(sink, "x"), () -> sink.offer("x", 1, DAYS));
        }

        @Test
        void interruptEndsAWait() {
            BlockingQueue<String> full = full("a");
            for (Callable<?> call : blockingCalls(queue(1), full)) {
                Caller<?> caller = asleepIn(call);
                caller.thread.interrupt();
                caller.assertInterrupted();
            }
            assertEquals(List.of("a"), List.copyOf(full));
        }

        @Test
        void interruptedThreadIsRefusedEvenIfItNeedNotWait() {
            BlockingQueue<String> queue = queue(2);
            queue.add("a");
            for (Callable<?> call : blockingCalls(queue, queue)) {
                Thread.currentThread().interrupt();
                assertThrows(InterruptedException.class, call::call);
                assertFalse(Thread.interrupted());
            }
            assertEquals(List.of("a"), List.copyOf(queue));
        }

        @Test
        void drainTakesTheOldestUpToItsLimit() {
            BlockingQueue<String> queue = full("a", "b", "c", "d");
            List<String> drained = new ArrayList<>();
            assertEquals(0, queue.drainTo(drained, -1));
            assertEquals(3, queue.drainTo(drained, 3));
            assertEquals(1, queue.drainTo(drained));
            assertEquals(List.of("a", "b", "c", "d"), drained);
        }

        @Test
        void iteratorOvertakenByConsumersGoesOnWithWhatIsLeft() {
            BlockingQueue<Integer> queue = queue(1000);
            IntStream.range(0, 1000).forEach(queue::add);
            Iterator<Integer> iterator = queue.iterator();
            queue.drainTo(new ArrayList<>(), 998);
            assertEquals(0, iterator.next());
            iterator.remove();
            List<Integer> rest = new ArrayList<>();
            iterator.forEachRemaining(rest::add);
            assertEquals(List.of(998, 999), rest);
            assertEquals(2, queue.size());
        }

        @Test
        @SuppressWarnings("ModifySourceCollectionInStream") // which a concurrent queue allows
        void streamSurvivesAChangeOfSize() {
            BlockingQueue<String> queue = full("a", "b", "c", "d");
            Object[] seen = queue.stream().peek(element -> queue.remove("d")).toArray();
            assertEquals(List.of("a", "b", "c"), List.of(seen).subList(0, 3));
        }

        @Test
        void underContentionEachElementLeavesOnceAndInOrder() throws Exception {
            int each = 2000;
            BlockingQueue<Integer> queue = queue(8);
            List<Caller<List<Integer>>> producers = new ArrayList<>();
            List<Caller<List<Integer>>> consumers = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                int first = i * each;
                boolean timed = i == 0;
                producers.add(running(() -> produce(queue, first, each)));
                consumers.add(running(() -> consume(queue, timed)));
            }
            List<Integer> left = new ArrayList<>();
            for (Caller<List<Integer>> producer : producers) {
                left.addAll(producer.result());
            }
            for (int i = 0; i < consumers.size(); i++) {
                queue.put(-1);
            }
            for (Caller<List<Integer>> consumer : consumers) {
                int[] latest = {-1, -1, -1};
                for (int element : consumer.result()) {
                    assertTrue(element > latest[element / each], "out of order");
                    latest[element / each] = element;
                    left.add(element);
                }
            }
            Set<Integer> distinct = new HashSet<>(left);
            assertEquals(3 * each, left.size());
            assertEquals(3 * each, distinct.size());
        }

        /** Returns the elements that it took back. */
        private static List<Integer> produce(BlockingQueue<Integer> queue, int first, int count) throws Exception {
            List<Integer> removed = new ArrayList<>();
            for (Integer element = first; element < first + count; element++) {
                queue.put(element);
                assertTrue(queue.size() <= 8);
                if (element % 3 == 0 && queue.remove(element)) {
                    removed.add(element);
                }
            }
            return removed;
        }

        private static List<Integer> consume(BlockingQueue<Integer> queue, boolean timed) throws Exception {
            List<Integer> taken = new ArrayList<>();
            while (true) {
                Integer element = timed ? queue.poll(50, MICROSECONDS) : queue.take();
                if (element != null && element < 0) {
                    return taken;
                } else if (element != null) {
                    taken.add(element);
                }
            }
        }
    }
}
