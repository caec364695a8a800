package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checker.explore.programs.Fixtures.await;
import static org.poolproof.checker.explore.programs.OwnProgram.require;
import static org.poolproof.checker.explore.programs.OwnProgram.requireThrows;

import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.executor.queue.Waiters;

/** The default queue's time-outs, its bulk calls, and the races of its count of holes. */
public enum QueuePaths implements OwnProgram {
    TIMED_CALLS,
    THE_OLDEST_SLEEPER_IS_WOKEN,
    A_SINK_THAT_TAKES,
    DRAIN_AGAINST_THE_LAST_POLL,
    DRAIN_AGAINST_A_LATER_HOLE,
    BULK_REMOVAL_AGAINST_POLL,
    SIZE_AGAINST_A_TURNOVER,
    SIZE_AGAINST_EIGHT_TURNOVERS,
    SIZE_AGAINST_REMOVE_BEHIND_A_MOVED_HEAD,
    REMOVE_AGAINST_THE_HEAD,
    TWO_POLLS_MOVE_THE_HEAD,
    TWO_REMOVALS,
    CLEAR_AGAINST_A_LATER_OFFER,
    SPENT_SEGMENTS_ARE_DROPPED,
    FAILED_SPINS_GROW_RARE;

    @Override
    public void setUp(Harness harness) {
        switch (this) {
            case TIMED_CALLS -> timedCalls(harness);
            case THE_OLDEST_SLEEPER_IS_WOKEN -> oldestFirst(harness);
            case A_SINK_THAT_TAKES -> aSinkThatTakes(harness);
            case DRAIN_AGAINST_THE_LAST_POLL, BULK_REMOVAL_AGAINST_POLL -> bulkAgainstPoll(harness);
            case DRAIN_AGAINST_A_LATER_HOLE -> drainAgainstALaterHole(harness);
            case SIZE_AGAINST_A_TURNOVER -> sizeAgainstATurnover(harness);
            case SIZE_AGAINST_EIGHT_TURNOVERS -> sizeAgainstEightTurnovers(harness);
            case SIZE_AGAINST_REMOVE_BEHIND_A_MOVED_HEAD -> sizeBehindAMovedHead(harness);
            case REMOVE_AGAINST_THE_HEAD, TWO_POLLS_MOVE_THE_HEAD, TWO_REMOVALS -> holesAreCounted(harness);
            case CLEAR_AGAINST_A_LATER_OFFER -> clearAgainstALaterOffer(harness);
            case SPENT_SEGMENTS_ARE_DROPPED -> spentSegments(harness);
            case FAILED_SPINS_GROW_RARE -> failedSpins(harness);
        }
    }

    /** A queue of the numbers below {@code elements}, with room for one more. */
    private static SegmentedQueue<Integer> numbers(int elements, int segment) {
        SegmentedQueue<Integer> queue = new SegmentedQueue<>(elements + 1, segment, 0);
        for (int i = 0; i < elements; i++) {
            queue.add(i);
        }
        return queue;
    }

    private static void timedCalls(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(0, 2);
        harness.pass(100);
        harness.letTimeRunOut();
        harness.limitTime(110, "a timed call waits past its time");
        harness.thread(() -> {
            require(queue.poll(5, NANOSECONDS) == null && System.nanoTime() == 105, "a poll gives up too soon");
            require(queue.offer(0) && !queue.offer(1, 0, NANOSECONDS), "a full queue takes an offer");
            require(!queue.offer(1, 5, NANOSECONDS) && System.nanoTime() == 110, "an offer gives up too soon");
        });
    }

    /** A waiter looks at its condition once it is in line. The younger need not end. */
    private static void oldestFirst(Harness harness) {
        CountDownLatch one = new CountDownLatch(1);
        CountDownLatch both = new CountDownLatch(2);
        Waiters line = new Waiters(
                () -> {
                    both.countDown();
                    one.countDown();
                    return false;
                },
                Waiters.Order.OLDEST_FIRST,
                0);
        harness.thread(() -> line.await(Long.MAX_VALUE));
        new Thread(() -> {
                    try {
                        one.await();
                        line.await(Long.MAX_VALUE);
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                })
                .start();
        harness.thread(() -> {
            await(both);
            line.signal();
        });
    }

    private static void aSinkThatTakes(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(1, 2);
        List<Consumer<Integer>> takers =
                List.of(element -> queue.poll(), queue::remove, element -> queue.drainTo(new ArrayList<>()));
        harness.thread(() -> {
            for (Consumer<Integer> taker : takers) {
                requireThrows(IllegalStateException.class, () -> queue.drainTo(new Sink(taker)), "a drain");
            }
            require(queue.size() == 1, "a drain that throws loses its element");
        });
    }

    private void bulkAgainstPoll(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(1, 2);
        List<Integer> taken = new ArrayList<>(1);
        Note polled = new Note();
        harness.thread(() -> {
            if (this == BULK_REMOVAL_AGAINST_POLL) {
                queue.removeEach(element -> true, taken::add);
            } else {
                require(queue.drainTo(taken) == taken.size(), "a drain miscounts what it has moved");
            }
        });
        harness.thread(() -> {
            if (queue.poll() != null) {
                polled.write();
            }
        });
        harness.atEnd(() -> require(taken.isEmpty() == polled.isWritten(), "an element leaves twice, or not at all"));
    }

    private static void drainAgainstALaterHole(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(3, 2);
        queue.remove(1);
        harness.thread(
                () -> require(queue.drainTo(new ArrayList<>(3)) >= 2, "a drain leaves an element that was there"));
        harness.thread(() -> {
            queue.add(3);
            queue.remove(3);
        });
    }

    private static void sizeAgainstATurnover(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(2, 4);
        harness.thread(() -> require(queue.size() >= 2, "the size is one that the queue did not have"));
        harness.thread(() -> require(queue.add(2) && queue.poll() != null, "an element is not found"));
    }

    private static void sizeBehindAMovedHead(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(6, 2);
        require(queue.remove(1) && queue.remove() == 0 && queue.remove() == 2, "an element leaves out of turn");
        harness.thread(() -> queue.remove(4));
        harness.thread(() -> require(queue.contains(4) || queue.size() == 2, "an element that has left is counted"));
    }

    /** Whatever the race has done to the count of holes shows in the sizes that follow. */
    private void holesAreCounted(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(6, 1);
        if (this == TWO_POLLS_MOVE_THE_HEAD) {
            queue.remove(0);
        }
        harness.thread(this == TWO_POLLS_MOVE_THE_HEAD ? queue::poll : () -> queue.remove(0));
        harness.thread(this == TWO_REMOVALS ? () -> queue.remove(2) : queue::poll);
        harness.atEnd(() -> {
            if (this != TWO_REMOVALS) {
                queue.remove(4);
            }
            require(queue.size() == queue.toArray().length, "the size is not the number of elements");
        });
    }

    private static void clearAgainstALaterOffer(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(1, 2);
        harness.thread(queue::clear);
        harness.thread(() -> {
            Fixtures.spinUntil(queue::isEmpty);
            queue.add(1);
        });
        harness.atEnd(() -> require(queue.size() == 1, "a clear takes more than was queued when it began"));
    }

    /** Elements come and go, in each way: through the head, or behind one that nobody takes. */
    private static void spentSegments(Harness harness) {
        harness.limitAllocations(150);
        List<Consumer<SegmentedQueue<Integer>>> ways = List.of(
                SegmentedQueue::poll,
                queue -> queue.drainTo(new ArrayList<>(), 1),
                queue -> queue.remove(1),
                queue -> queue.removeEach(element -> element == 1, element -> {}));
        List<SegmentedQueue<Integer>> queues =
                ways.stream().map(way -> numbers(1, 1)).toList();
        harness.thread(() -> {
            for (int way = 0; way < ways.size(); way++) {
                SegmentedQueue<Integer> queue = queues.get(way);
                for (int round = 0; round < 6; round++) {
                    queue.add(1);
                    ways.get(way).accept(queue);
                }
                require(segmentsOf(queue) <= 2, "the queue keeps segments that hold nothing");
            }
        });
    }

    private static int segmentsOf(SegmentedQueue<Integer> queue) throws ReflectiveOperationException {
        int segments = 0;
        for (Object at = Fixtures.follow(queue, "slots", "head"); at != null; at = Fixtures.follow(at, "next")) {
            segments++;
        }
        return segments;
    }

    /** Each offer may overtake one attempt to count, until the count gives up. */
    private static void sizeAgainstEightTurnovers(Harness harness) {
        SegmentedQueue<Integer> queue = numbers(1, 16);
        harness.thread(() -> require(queue.size() > 0, "a queue that was never empty has the size 0"));
        harness.thread(() -> {
            for (int turn = 0; turn < 8; turn++) {
                queue.add(1);
                queue.remove();
            }
        });
    }

    /** A wait looks twice in a spin, and once before it sleeps. */
    private static void failedSpins(Harness harness) {
        int[] allowed = {0};
        Waiters line = new Waiters(
                () -> {
                    require(allowed[0]-- > 0, "a wait spins more than it should");
                    return false;
                },
                Waiters.Order.NEWEST_FIRST,
                2);
        harness.letTimeRunOut();
        harness.thread(() -> {
            for (int looks : new int[] {3, 3, 3, 1, 3, 1}) {
                allowed[0] = looks;
                line.await(1);
                require(allowed[0] == 0, "a wait spins less than it should");
            }
        });
    }

    /** A collection that only passes on what it is given. */
    private static final class Sink extends AbstractCollection<Integer> {
        private final Consumer<Integer> taker;

        Sink(Consumer<Integer> taker) {
            this.taker = taker;
        }

        @Override
        public boolean add(Integer element) {
            taker.accept(element);
            return true;
        }

        @Override
        public Iterator<Integer> iterator() {
            return Collections.emptyIterator();
        }

        @Override
        public int size() {
            return 0;
        }
    }
}
