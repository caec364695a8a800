package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checker.explore.programs.OwnProgram.require;
import static org.poolproof.checker.explore.programs.OwnProgram.requireThrows;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Random;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.queue.SegmentedQueue;

/**
 * One thread makes seeded random calls on one of our queues, and a list says what each must answer. That reaches the sizes
 * which no race can afford: many segments with holes, and a heap of timers that is sorted, grows and shrinks.
 */
public enum AgainstAList implements OwnProgram {
    DEFAULT_QUEUE,
    SCHEDULED_POOL;

    @Override
    public void setUp(Harness harness) throws InterruptedException, ReflectiveOperationException {
        if (this == SCHEDULED_POOL) {
            timers(harness);
        } else {
            refusals();
            for (int segment = 1; segment <= 3; segment++) {
                new QueueCalls(segment).make(150);
            }
        }
    }

    private static void requireSame(boolean same, String call) {
        require(same, call + " gives another answer than a list does");
    }

    private static void refusals() throws InterruptedException {
        requireThrows(IllegalArgumentException.class, () -> new SegmentedQueue<>(0, 1, 0), "a capacity of 0");
        requireThrows(IllegalArgumentException.class, () -> new SegmentedQueue<>(1, 0, 0), "a segment of no slots");
        requireThrows(IllegalArgumentException.class, () -> new SegmentedQueue<>(1, 1, -1), "a negative spin");
        BlockingQueue<String> queue = new SegmentedQueue<>(2, 2, 0);
        queue.put("first");
        for (Body call : List.<Body>of(
                queue::take,
                () -> queue.poll(1, NANOSECONDS),
                () -> queue.put(""),
                () -> queue.offer("", 1, NANOSECONDS))) {
            Thread.currentThread().interrupt();
            requireThrows(InterruptedException.class, call, "a call by an interrupted thread");
        }
        requireThrows(IllegalArgumentException.class, () -> queue.drainTo(queue), "a drain into itself");
        Iterator<String> walk = queue.iterator();
        requireThrows(IllegalStateException.class, walk::remove, "a remove before next");
        requireSame(
                walk.next().equals("first")
                        && !queue.remove(null)
                        && queue.spliterator().hasCharacteristics(Spliterator.CONCURRENT),
                "an iterator");
        requireThrows(NoSuchElementException.class, walk::next, "a step past the end");
        requireSame(
                queue.offer("second", 1, NANOSECONDS) && "first".equals(queue.poll(1, NANOSECONDS)), "a timed call");
        requireSame(queue.drainTo(new ArrayList<>()) == 1, "drainTo");
    }

    private static final class QueueCalls {
        private static final int CAPACITY = 8;

        private final Random random = new Random(1);
        private final List<Integer> list = new ArrayList<>();
        private final SegmentedQueue<Integer> queue;

        QueueCalls(int segment) {
            queue = new SegmentedQueue<>(CAPACITY, segment, 0);
        }

        void make(int calls) throws InterruptedException {
            for (int call = 0; call < calls; call++) {
                switch (random.nextInt(16)) {
                    case 0 -> requireSame(Objects.equals(queue.poll(), list.isEmpty() ? null : list.remove(0)), "poll");
                    case 1 ->
                        requireSame(
                                Objects.equals(queue.poll(0, NANOSECONDS), list.isEmpty() ? null : list.remove(0)),
                                "a timed poll");
                    case 2, 3, 4 -> {
                        Integer any = list.isEmpty() || call % 7 == 0 ? -1 : list.get(random.nextInt(list.size()));
                        requireSame(queue.remove(any) == list.remove(any), "remove");
                    }
                    case 5 -> bulk(call % 4);
                    case 6 ->
                        requireSame(
                                queue.offer(call, 0, NANOSECONDS) == (list.size() < CAPACITY && list.add(call)),
                                "a timed offer");
                    default -> requireSame(queue.offer(call) == (list.size() < CAPACITY && list.add(call)), "offer");
                }
                requireSame(queue.size() == list.size() && queue.isEmpty() == list.isEmpty(), "size");
                requireSame(queue.remainingCapacity() == CAPACITY - list.size(), "remainingCapacity");
                requireSame(Objects.equals(queue.peek(), list.isEmpty() ? null : list.get(0)), "peek");
            }
        }

        private void bulk(int kind) {
            requireSame(new ArrayList<>(queue).equals(list), "an iterator");
            List<Integer> left = new ArrayList<>();
            List<Integer> expected = new ArrayList<>(list);
            if (kind == 0) {
                expected = expected.subList(0, Math.min(2, list.size()));
                requireSame(queue.drainTo(left, 2) == expected.size(), "drainTo");
            } else if (kind == 1) {
                expected.removeIf(each -> each % 3 == 0);
                queue.removeEach(each -> each % 3 != 0, left::add);
            } else if (kind == 2) {
                left.addAll(queue);
                queue.clear();
            } else {
                expected.removeIf(each -> each % 2 == 0);
                for (Iterator<Integer> walk = queue.iterator(); walk.hasNext(); ) {
                    Integer each = walk.next();
                    if (each % 2 != 0) {
                        left.add(each);
                        walk.remove();
                    }
                }
            }
            requireSame(left.equals(expected), "a bulk removal");
            list.removeAll(left);
        }
    }

    /** The pool's worker does not run until the set-up has ended. */
    private static void timers(Harness harness) throws ReflectiveOperationException {
        ScheduledThreadPoolExecutor pool = Fixtures.sized(1, 1).removeOnCancel().buildScheduled();
        BlockingQueue<Runnable> queue = pool.getQueue();
        Random random = new Random(1);
        List<ScheduledFuture<?>> list = new ArrayList<>();
        // Few deadlines, so that many timers share one.
        for (int[] round : new int[][] {{280, 60}, {20, 1}, {20, 2}, {20, 3}, {9, 2}, {9, 2}, {9, 2}}) {
            schedule(round[0], round[1], pool, random, list);
            while (!list.isEmpty()) {
                ScheduledFuture<?> any = list.get(random.nextInt(list.size()));
                switch (random.nextInt(8)) {
                    case 0 -> harness.pass(1);
                    case 1 -> requireSame(list.get(0).equals(queue.peek()), "peek");
                    case 2, 3 -> requireSame(any.cancel(false) && list.remove(any) && !queue.contains(any), "cancel");
                    case 4 ->
                        requireSame(queue.contains(any) && queue.offer((Runnable) any), "an offer of a queued timer");
                    default ->
                        requireSame(
                                Objects.equals(
                                        queue.poll(), list.get(0).getDelay(NANOSECONDS) > 0 ? null : list.remove(0)),
                                "poll");
                }
                requireSame(queue.size() == list.size(), "size");
            }
            harness.pass(100);
            requireSame(queue.poll() == null, "poll");
            int[] slots = (int[]) Fixtures.follow(queue, "timers", "heap", "slots");
            require(slots.length <= 64, "an empty heap of timers keeps its memory");
        }
        cancelInALateBranch(pool, harness);
        pool.setRemoveOnCancelPolicy(false);
        schedule(8, 60, pool, random, list);
        list.remove(4).cancel(false);
        pool.purge();
        harness.pass(100);
        List<Runnable> left = new ArrayList<>();
        requireSame(queue.drainTo(left, 3) == 3 && left.equals(list.subList(0, 3)), "drainTo");
        list.subList(0, 3).clear();
        schedule(8, 60, pool, random, list);
        schedule(400, 10_000, pool, random, list);
        requireSame(pool.shutdownNow().equals(list), "shutdownNow");
    }

    /** The timers lie in the heap as they were made. All under its first child are late, and the last of those goes. */
    private static void cancelInALateBranch(ScheduledThreadPoolExecutor pool, Harness harness) {
        List<ScheduledFuture<?>> list = new ArrayList<>();
        for (int position = 0; position <= 41; position++) {
            int branch = position;
            while (branch > 4) {
                branch = (branch - 1) / 4;
            }
            list.add(pool.schedule(() -> {}, position + (branch == 1 || position == 41 ? 100 : 0), NANOSECONDS));
        }
        requireSame(list.get(0).equals(pool.getQueue().peek()) && list.remove(8).cancel(false), "cancel");
        harness.pass(200);
        List<Runnable> left = new ArrayList<>();
        pool.getQueue().drainTo(left);
        list.sort(null);
        requireSame(left.equals(list), "drainTo");
    }

    /** Keeps the list in the order in which its timers must leave. */
    private static void schedule(
            int timers, int latest, ScheduledThreadPoolExecutor pool, Random random, List<ScheduledFuture<?>> list) {
        for (int i = 0; i < timers; i++) {
            ScheduledFuture<?> timer = pool.schedule(() -> {}, 1 + random.nextInt(latest), NANOSECONDS);
            list.add(-1 - Collections.<Delayed>binarySearch(list, timer), timer);
        }
    }
}
