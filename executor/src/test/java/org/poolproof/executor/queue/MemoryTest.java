package org.poolproof.executor.queue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** What a queue keeps alive, found by walking its fields, so that no test depends on the garbage collector. */
class MemoryTest {
    private final BlockingQueue<Object> queue = new SegmentedQueue<>(Integer.MAX_VALUE, 4, 0);

    @Test
    void keepsNoElementThatHasLeft() throws Exception {
        List<Object> elements = List.of("polled", "taken", "drained", "stays", "removed", "purged");
        queue.addAll(elements);
        queue.poll();
        queue.take();
        queue.drainTo(new ArrayList<>(), 1);
        queue.remove("removed");
        queue.removeIf("purged"::equals);
        assertEquals(
                List.of("stays"),
                elements.stream().filter(reachableFrom(queue)::contains).toList());
    }

    @Test
    void keepsNoThreadThatHasStoppedWaiting() throws Exception {
        Caller<Object> interrupted = Caller.asleepIn(queue::take);
        assertTrue(reachableFrom(queue).contains(interrupted.thread));
        queue.poll(1, TimeUnit.MILLISECONDS);
        interrupted.thread.interrupt();
        interrupted.assertInterrupted();
        assertFalse(reachableFrom(queue).stream().anyMatch(Thread.class::isInstance));
    }

    @Test
    void drainedBacklogGivesItsSegmentsBack() {
        add(10_000);
        assertEquals(2500, segmentsHeldBy(queue));
        queue.clear();
        assertEquals(1, segmentsHeldBy(queue));
    }

    @Test
    void backlogDrainedByRacingConsumersGivesItsSegmentsBack() throws Exception {
        add(100_000);
        List<Caller<Integer>> consumers = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            consumers.add(Caller.running(() -> queue.drainTo(new ArrayList<>())));
        }
        int drained = 0;
        for (Caller<Integer> consumer : consumers) {
            drained += consumer.result();
        }
        assertEquals(100_000, drained);
        assertEquals(1, segmentsHeldBy(queue));
    }

    @Test
    void churnBehindAStuckHeadDoesNotGrow() {
        queue.add("stuck");
        for (Integer i = 0; i < 10_000; i++) {
            queue.add(i);
            assertTrue(queue.remove(i));
        }
        assertHoldsFewSegments(queue);
        assertEquals(List.of("stuck"), List.copyOf(queue));
    }

    @Test
    void churnWithNoConsumerDoesNotGrow() {
        add(10);
        for (int i = 10; i < 10_000; i++) {
            queue.add(i);
            assertTrue(queue.remove(i - 10));
        }
        assertTrue(segmentsHeldBy(queue) <= 5);
    }

    @Test
    void purgeBehindAStuckHeadGivesItsSegmentsBack() {
        queue.add("stuck");
        add(10_000);
        queue.removeIf(Integer.class::isInstance);
        assertHoldsFewSegments(queue);
    }

    @Test
    void forgottenIteratorDoesNotHoldLaterSegments() {
        add(1);
        Iterator<Object> forgotten = queue.iterator();
        add(10_000);
        queue.clear();
        assertHoldsFewSegments(forgotten);
    }

    private void add(int count) {
        for (int i = 0; i < count; i++) {
            queue.add(i);
        }
    }

    private static void assertHoldsFewSegments(Object root) {
        long segments = segmentsHeldBy(root);
        assertTrue(segments <= 3, segments + " segments");
    }

    private static long segmentsHeldBy(Object root) {
        return reachableFrom(root).stream().filter(Segment.class::isInstance).count();
    }

    private static Set<Object> reachableFrom(Object root) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> open = new ArrayDeque<>(List.of(root));
        for (Object next; (next = open.poll()) != null; ) {
            if (seen.add(next)) {
                Arrays.stream(referencesOf(next)).filter(Objects::nonNull).forEach(open::add);
            }
        }
        return seen;
    }

    private static Object[] referencesOf(Object object) {
        if (object instanceof Object[] array) {
            return array;
        }
        if (!object.getClass().getName().startsWith("org.poolproof.")) {
            return new Object[0];
        }
        return Arrays.stream(object.getClass().getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .map(field -> read(field, object))
                .toArray();
    }

    private static Object read(Field field, Object object) {
        try {
            field.setAccessible(true);
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
        }
    }
}
