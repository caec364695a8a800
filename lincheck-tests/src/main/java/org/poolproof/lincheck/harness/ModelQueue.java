package org.poolproof.lincheck.harness;

import java.time.Duration;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A work queue whose operations are one step each, and whose timed wait can expire. Lincheck's clock stands still, so
 * with any real queue no keep-alive time would ever run out. Capacity 0 is a direct hand-off.
 */
public final class ModelQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    /** A wait this short expires as soon as it finds the queue empty. */
    public static final Duration BRIEF = Duration.ofNanos(1);

    /** A wait this long never expires. */
    public static final Duration LONG = Duration.ofDays(1);

    private final QueueState state;
    private final RaceLedger ledger;
    private final Waiting waiting;

    ModelQueue(int capacity, RaceLedger ledger, Waiting waiting) {
        state = QueueState.create(capacity);
        this.ledger = ledger;
        this.waiting = waiting;
    }

    /** How often a worker has gone to sleep here. */
    public int sleeps() {
        return state.sleeps();
    }

    @Override
    public boolean offer(Runnable task) {
        SwitchPoints.step();
        if (!state.offer(task)) {
            ledger.tell("the queue refuses %s", task);
            ledger.reached(Situation.QUEUE_FULL);
            return false;
        }
        ledger.tell("the queue accepts %s", task);
        waiting.changed();
        return true;
    }

    @Override
    public @Nullable Runnable poll() {
        SwitchPoints.step();
        return state.poll();
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        if (unit.toNanos(timeout) > 1) {
            return take();
        }
        Runnable task = pollInterruptibly();
        if (task == null) {
            ledger.tell("times out at the queue");
            ledger.reached(Situation.TIMED_OUT);
        }
        return task;
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable task = pollInterruptibly();
        while (task == null) {
            ledger.tell("sleeps at the queue");
            state.beginSleep();
            waiting.until(state::hasTaskForSleeper);
            task = state.endSleep();
            if (task == null) {
                task = pollInterruptibly();
            }
        }
        return task;
    }

    private @Nullable Runnable pollInterruptibly() throws InterruptedException {
        SwitchPoints.step();
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return state.poll();
    }

    @Override
    public @Nullable Runnable peek() {
        SwitchPoints.step();
        return state.peek();
    }

    @Override
    public int size() {
        SwitchPoints.step();
        return state.size();
    }

    @Override
    public int remainingCapacity() {
        SwitchPoints.step();
        return state.room();
    }

    @Override
    public boolean remove(@Nullable Object task) {
        SwitchPoints.step();
        return state.remove(task);
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> unwanted) {
        boolean removed = false;
        for (Runnable task : this) {
            removed |= unwanted.test(task) && remove(task);
        }
        return removed;
    }

    @Override
    public Iterator<Runnable> iterator() {
        SwitchPoints.step();
        return state.copy().iterator();
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int most) {
        int drained = 0;
        for (Runnable task; drained < most && (task = poll()) != null; drained++) {
            sink.add(task);
        }
        return drained;
    }

    @Override
    public void put(Runnable task) {
        throw new UnsupportedOperationException("no pool waits for room in its queue");
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) {
        throw new UnsupportedOperationException("no pool waits for room in its queue");
    }
}
