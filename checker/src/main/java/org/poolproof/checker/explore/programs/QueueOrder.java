package org.poolproof.checker.explore.programs;

import static org.poolproof.checker.explore.programs.Fixtures.spinUntil;
import static org.poolproof.checker.explore.programs.OwnProgram.require;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.executor.queue.Waiters;

/** The races of the default queue, each small enough to search with every stale read. */
public enum QueueOrder implements OwnProgram {
    OFFER_AGAINST_TAKE,
    OFFER_AGAINST_A_SPINNER,
    A_SPINNER_AND_A_SLEEPER,
    TWO_TAKERS,
    A_LOOK_THAT_PARKS,
    A_NEW_SEGMENT,
    TWO_OFFERS_AT_CAPACITY,
    PUT_AGAINST_POLL,
    PUT_AGAINST_REMOVE,
    SIZE_AGAINST_REMOVE,
    SIZE_AGAINST_POLL,
    DRAIN_AGAINST_POLL,
    POLLING_THE_SIZE,
    INSIDE_A_POOL;

    @Override
    public void setUp(Harness harness) {
        switch (this) {
            case OFFER_AGAINST_TAKE -> handOver(new SegmentedQueue<>(2, 2, 0), 1, harness);
            case OFFER_AGAINST_A_SPINNER -> handOver(new SegmentedQueue<>(2, 2, 1), 1, harness);
            case A_SPINNER_AND_A_SLEEPER -> twoTakers(1, harness);
            case TWO_TAKERS -> twoTakers(0, harness);
            case A_LOOK_THAT_PARKS -> aLookThatParks(harness);
            case A_NEW_SEGMENT -> handOver(new SegmentedQueue<>(2, 1, 0), 2, harness);
            case TWO_OFFERS_AT_CAPACITY -> twoOffersAtCapacity(harness);
            case PUT_AGAINST_POLL, PUT_AGAINST_REMOVE -> putAgainstRoom(harness);
            case SIZE_AGAINST_REMOVE, SIZE_AGAINST_POLL -> sizeAmongHoles(harness);
            case DRAIN_AGAINST_POLL -> drainAgainstPoll(harness);
            case POLLING_THE_SIZE -> pollingTheSize(harness);
            case INSIDE_A_POOL -> ProtocolOrder.executeAgainstShutdown(new SegmentedQueue<>(1, 2, 0), harness);
        }
    }

    private static BlockingQueue<String> holding(int capacity, int segment, String... elements) {
        BlockingQueue<String> queue = new SegmentedQueue<>(capacity, segment, 0);
        for (String element : elements) {
            queue.add(element);
        }
        return queue;
    }

    private static void handOver(BlockingQueue<Note> queue, int elements, Harness harness) {
        Note[] notes = {new Note(), new Note()};
        harness.thread(() -> {
            for (int i = 0; i < elements; i++) {
                notes[i].write();
                queue.add(notes[i]);
            }
        });
        harness.thread(() -> {
            for (int i = 0; i < elements; i++) {
                require(queue.take().equals(notes[i]), "an element leaves out of turn");
                notes[i].requireSeen("the taker of an element");
            }
        });
    }

    /** The queue's waiting, with a flag for each slot. With real slots, stale hints would multiply the states. */
    private static void twoTakers(int spins, Harness harness) {
        AtomicBoolean first = new AtomicBoolean();
        AtomicBoolean second = new AtomicBoolean();
        Waiters takers = new Waiters(() -> first.get() || second.get(), Waiters.Order.NEWEST_FIRST, spins);
        // Each waits once, as a timed poll may, and so need not end.
        Runnable taker = () -> {
            try {
                takers.await(Long.MAX_VALUE);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            var unused = first.compareAndSet(true, false) || second.compareAndSet(true, false);
            takers.handOn();
        };
        new Thread(taker).start();
        new Thread(taker).start();
        harness.thread(() -> {
            first.set(true);
            takers.signal();
            second.set(true);
            takers.signal();
        });
        harness.atEnd(() ->
                require(!takers.hasSleepers() || !(first.get() || second.get()), "a taker sleeps beside an element"));
    }

    /** A blocked submitter looks at a queue of the user's, which may have a lock. */
    private static void aLookThatParks(Harness harness) {
        AtomicInteger room = new AtomicInteger();
        BooleanSupplier look = () -> {
            boolean hasRoom = room.get() > 0;
            LockSupport.parkNanos(1);
            return hasRoom;
        };
        Waiters submitters = new Waiters(look, Waiters.Order.OLDEST_FIRST, 0);
        harness.letTimeRunOut();
        harness.thread(() -> submitters.await(Long.MAX_VALUE));
        harness.thread(() -> {
            room.set(1);
            submitters.signal();
        });
    }

    private static void twoOffersAtCapacity(Harness harness) {
        BlockingQueue<String> queue = holding(2, 1, "first");
        Note[] accepted = {new Note(), new Note()};
        for (Note each : accepted) {
            harness.thread(() -> {
                if (queue.offer("next")) {
                    each.write();
                }
                require(queue.remainingCapacity() == 0, "a queue has room after an offer has filled it");
            });
        }
        harness.atEnd(() -> require(
                accepted[0].isWritten() != accepted[1].isWritten(), "one place goes to two offers, or to none"));
    }

    private void putAgainstRoom(Harness harness) {
        BlockingQueue<String> queue = holding(1, 2, "first");
        harness.thread(() -> queue.put("second"));
        harness.thread(() -> require(
                this == PUT_AGAINST_POLL ? queue.poll() != null : queue.remove("first"), "an element is not found"));
    }

    /** A thread that has seen an element go may not count it. */
    private void sizeAmongHoles(Harness harness) {
        BlockingQueue<String> queue = holding(4, 1, "first", "second", "third", "fourth");
        if (this == SIZE_AGAINST_POLL) {
            queue.remove("second");
        }
        int before = queue.size();
        harness.thread(() -> require(
                this == SIZE_AGAINST_POLL
                        ? "first".equals(queue.poll()) && queue.poll() != null
                        : queue.remove("second"),
                "an element is not found"));
        harness.thread(() -> {
            boolean gone = !queue.contains(this == SIZE_AGAINST_POLL ? "first" : "second");
            int size = queue.size();
            int least = before - (this == SIZE_AGAINST_POLL ? 2 : 1);
            require(least <= size && size <= before - (gone ? 1 : 0), "the size is one that the queue did not have");
        });
    }

    private static void drainAgainstPoll(Harness harness) {
        BlockingQueue<String> queue = holding(2, 2, "first", "second");
        List<String> drained = new ArrayList<>(1);
        Note polledTheFirst = new Note();
        harness.thread(() -> require(queue.drainTo(drained, 1) == 1, "a drain finds no element"));
        harness.thread(() -> {
            if ("first".equals(queue.poll())) {
                polledTheFirst.write();
            }
        });
        harness.atEnd(() -> require(
                queue.isEmpty() && drained.contains("first") != polledTheFirst.isWritten(),
                "an element leaves twice, or not at all"));
    }

    private static void pollingTheSize(Harness harness) {
        BlockingQueue<String> queue = holding(2, 1, "first");
        harness.thread(() -> queue.add("second"));
        harness.thread(() -> {
            spinUntil(() -> queue.size() == 2);
            require("first".equals(queue.poll()) && queue.poll() != null, "an element that was counted is not found");
        });
    }
}
