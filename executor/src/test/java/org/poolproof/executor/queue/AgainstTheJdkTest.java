package org.poolproof.executor.queue;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Random calls on one thread, answered alike by the JDK's queue. They put holes at every edge of a segment. */
class AgainstTheJdkTest {
    @Test
    void anySequenceOfCallsGivesTheSameAnswers() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int capacity = 1 + random.nextInt(20);
            BlockingQueue<Integer> jdk = new LinkedBlockingQueue<>(capacity);
            BlockingQueue<Integer> ours = new SegmentedQueue<>(capacity, 1 + random.nextInt(5), 0);
            for (int step = 0; step < 300; step++) {
                Function<BlockingQueue<Integer>, Object> call = randomCall(random);
                String where = "seed " + seed + ", step " + step;
                assertEquals(call.apply(jdk), call.apply(ours), where);
                assertEquals(view(jdk), view(ours), where);
            }
        }
    }

    private static Function<BlockingQueue<Integer>, Object> randomCall(Random random) {
        Integer value = random.nextInt(8);
        return switch (random.nextInt(16)) {
            case 0 -> BlockingQueue::poll;
            case 1, 2, 3 -> queue -> queue.remove(value);
            case 4 -> queue -> queue.removeIf(value::equals);
            case 5 -> queue -> queue.drainTo(new ArrayList<>(), value / 3);
            default -> queue -> queue.offer(value);
        };
    }

    private static List<Object> view(BlockingQueue<Integer> queue) {
        return List.of(List.copyOf(queue), queue.size(), queue.remainingCapacity(), queue.isEmpty(), "" + queue.peek());
    }
}
