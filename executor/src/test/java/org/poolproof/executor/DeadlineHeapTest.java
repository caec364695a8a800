package org.poolproof.executor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The heap against a sorted set, on a clock of the test's own. */
class DeadlineHeapTest {
    private final Scheduler scheduler = new ScheduledThreadPoolExecutor(0).scheduler;
    private final DeadlineHeap heap = new DeadlineHeap();
    private final List<ScheduledTask<?>> held = new ArrayList<>();
    private final TreeSet<ScheduledTask<?>> sorted = new TreeSet<>(
            Comparator.<ScheduledTask<?>>comparingLong(task -> task.deadline).thenComparingLong(task -> task.sequence));
    private long submissions;

    private void add(long deadline) {
        ScheduledTask<?> task = new ScheduledTask<>(scheduler, () -> 0, 0);
        task.deadline = deadline;
        task.sequence = ++submissions;
        heap.add(task, deadline);
        held.add(task);
        sorted.add(task);
    }

    private void remove(int index) {
        ScheduledTask<?> task = held.remove(index);
        sorted.remove(task);
        assertSame(task, heap.removeAt(heap.positionOf(task)));
        assertEquals(DeadlineHeap.ABSENT, heap.positionOf(task));
    }

    private void takeIfDue(long now) {
        long first = sorted.isEmpty() ? Long.MAX_VALUE : sorted.first().deadline;
        assertTrue(heap.nextCheck() <= first);
        assertEquals(first <= now, heap.hasDue(now));
        if (first <= now) {
            assertSame(sorted.first(), heap.get(0));
            remove(held.indexOf(sorted.first()));
        } else {
            assertTrue(heap.nextCheck() > now);
        }
    }

    /** A narrow spread makes most deadlines equal. A wide one leaves many entries unsorted. */
    @ParameterizedTest
    @ValueSource(ints = {3, 100, 10_000})
    void entriesComeOutByDeadlineAndThenBySubmissionWhileTheHeapGrowsAndShrinks(int spread) {
        Random random = new Random(spread);
        long now = 0;
        for (int target : new int[] {2000, 10, 1000, 0, 500, 1}) {
            while (held.size() != target) {
                if (held.isEmpty() || (random.nextInt(4) > 0) == (held.size() < target)) {
                    add(now + spread / 10 + random.nextInt(spread));
                } else if (random.nextBoolean()) {
                    remove(random.nextInt(held.size()));
                } else {
                    now += random.nextInt(2);
                    takeIfDue(now);
                }
                assertEquals(held.size(), heap.size());
            }
        }
    }

    @Test
    void memoryComesBackAsEntriesLeave() throws ReflectiveOperationException {
        for (int i = 0; i < 50_000; i++) {
            add(i);
        }
        while (held.size() > 3) {
            remove(held.size() - 1);
        }
        int arrays = 0;
        for (var field : DeadlineHeap.class.getDeclaredFields()) {
            if (field.getType().isArray()) {
                field.setAccessible(true);
                assertTrue(java.lang.reflect.Array.getLength(field.get(heap)) <= 64, field.getName());
                arrays++;
            }
        }
        assertTrue(arrays > 0);
    }
}
