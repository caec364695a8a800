package org.poolproof.lincheck.linear;

import java.util.concurrent.BlockingQueue;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.queue.SegmentedQueue;

/** The calls that Lincheck makes on the queue: those that handle one element and never wait. */
@Param(name = "element", gen = IntGen.class, conf = "1:3")
public abstract class QueueOperations {
    private final BlockingQueue<Integer> queue;

    QueueOperations(BlockingQueue<Integer> queue) {
        this.queue = queue;
    }

    @Operation
    public boolean offer(@Param(name = "element") int element) {
        return queue.offer(element);
    }

    /** The same call again, so that random scenarios add as often as they take. */
    @Operation
    public boolean add(@Param(name = "element") int element) {
        return offer(element);
    }

    @Operation
    public @Nullable Integer poll() {
        return queue.poll();
    }

    @Operation
    public boolean remove(@Param(name = "element") int element) {
        return queue.remove(element);
    }

    @Operation
    public @Nullable Integer peek() {
        return queue.peek();
    }

    @Operation
    public boolean contains(@Param(name = "element") int element) {
        return queue.contains(element);
    }

    @Operation
    public int size() {
        return queue.size();
    }

    public boolean isEmpty() {
        return queue.isEmpty();
    }

    public int remainingCapacity() {
        return queue.remainingCapacity();
    }

    /** Each element has a segment to itself, so that every call adds, leaves or unlinks one. */
    public static class Unbounded extends QueueOperations {
        public Unbounded() {
            super(new SegmentedQueue<>(Integer.MAX_VALUE, 1, 0));
        }
    }

    /** Capacity 3 in segments of 2. */
    public static class Bounded extends QueueOperations {
        public static final int CAPACITY = 3;

        public Bounded() {
            super(new SegmentedQueue<>(CAPACITY, 2, 0));
        }
    }
}
