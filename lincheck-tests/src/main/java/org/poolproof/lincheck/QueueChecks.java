package org.poolproof.lincheck;

import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;
import static org.poolproof.lincheck.linear.Linearizability.Mode.MODEL_CHECKING;

import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.lincheck.harness.Harness;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.linear.Linearizability;
import org.poolproof.lincheck.linear.QueueOperations;
import org.poolproof.lincheck.linear.QueueSpecification;

/** The checks of the default queue: linearizability of the calls that never wait, and wake-ups of those that do. */
final class QueueChecks {
    private static final List<String> AIMED = List.of(
            "; offer 1 | offer 2 | poll, isEmpty ; poll, poll",
            "offer 1, offer 2 ; poll | poll | remove 1, peek ; size",
            "offer 1, offer 2 ; offer 3 | offer 4 | remainingCapacity ; size",
            "offer 1, offer 2, offer 3 ; offer 4 | remove 2, offer 5 | size ; poll, poll, poll",
            "offer 1, offer 2, offer 3 ; remove 2 | remove 3, offer 4 | poll, poll ; poll, poll",
            "offer 1 ; size | poll, offer 2 | contains 2 ; size");

    static final Linearizability UNBOUNDED_MODEL =
            model("queue-unbounded-model", QueueOperations.Unbounded.class, QueueSpecification.class);
    static final Linearizability UNBOUNDED_STRESS = UNBOUNDED_MODEL.underStress("queue-unbounded-stress", 3_000);

    static final Linearizability BOUNDED_MODEL =
            model("queue-bounded-model", QueueOperations.Bounded.class, QueueSpecification.Bounded.class);
    static final Linearizability BOUNDED_STRESS = BOUNDED_MODEL.underStress("queue-bounded-stress", 3_000);

    /** Makes a queue with this capacity. */
    interface Source {
        BlockingQueue<Integer> make(int capacity, int spins);
    }

    static final Source SEGMENTED = (capacity, spins) -> new SegmentedQueue<>(capacity, 2, spins);

    private interface Blocking {
        void call() throws InterruptedException;
    }

    private QueueChecks() {}

    private static Linearizability model(String name, Class<?> operations, Class<?> specification) {
        return new Linearizability(name, MODEL_CHECKING, 440, operations, specification, AIMED, Set.of());
    }

    static List<Race> wakeUps(Source source) {
        return List.of(
                Race.onQueue("queue-offers-wake-takers", 80, harness -> offersWakeTakers(harness, source.make(2, 0))),
                Race.onQueue(
                        "queue-interrupted-taker-hands-on", 60, harness -> interrupted(harness, source.make(2, 1))),
                Race.onQueue("queue-polls-wake-putters", 80, harness -> pollsWakePutters(harness, source.make(2, 0))),
                Race.onQueue("queue-removal-wakes-a-putter", 40, harness -> removalWakes(harness, source.make(2, 0))));
    }

    /** Both offers may signal the same sleeper, who must then wake the other. */
    private static void offersWakeTakers(Harness harness, BlockingQueue<Integer> queue) {
        harness.share(queue);
        harness.start(untilInterrupted(queue::take), untilInterrupted(() -> queue.poll(1, TimeUnit.DAYS)), () -> {
            queue.add(1);
            queue.add(2);
        });
        harness.awaitRacers(NEVER_STRANDED, "a taker sleeps on beside an element");
        harness.ledger.require(queue.isEmpty(), NEVER_STRANDED, "a taker returns without an element");
    }

    /** The offer's signal may go to the taker that leaves with an interrupt. */
    private static void interrupted(Harness harness, BlockingQueue<Integer> queue) {
        harness.share(queue);
        Thread leaver = harness.threads.startRacer(untilInterrupted(() -> queue.add(queue.take())));
        harness.start(untilInterrupted(queue::take), () -> {
            leaver.interrupt();
            queue.add(1);
        });
        harness.awaitRacers(NEVER_STRANDED, "a taker sleeps on beside an element");
    }

    private static void pollsWakePutters(Harness harness, BlockingQueue<Integer> queue) {
        harness.share(queue).addAll(List.of(1, 2));
        harness.start(
                untilInterrupted(() -> queue.put(3)), untilInterrupted(() -> queue.offer(4, 1, TimeUnit.DAYS)), () -> {
                    queue.poll();
                    queue.poll();
                });
        harness.awaitRacers(NEVER_STRANDED, "a putter sleeps on, though there is room");
        harness.ledger.require(queue.size() == 2, NEVER_STRANDED, "a putter returns without adding its element");
    }

    private static void removalWakes(Harness harness, BlockingQueue<Integer> queue) {
        harness.share(queue).addAll(List.of(1, 2));
        harness.start(untilInterrupted(() -> queue.put(3)), () -> queue.remove(2));
        harness.awaitRacers(NEVER_STRANDED, "a putter sleeps on, though there is room");
    }

    private static Runnable untilInterrupted(Blocking wait) {
        return () -> {
            try {
                wait.call();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
    }
}
