package org.poolproof.explorer.model;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Items;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.jdk.Waits;

/**
 * A bounded queue with indivisible methods, none of which runs its caller's code. Each may have to wait for the real
 * queue's lock before it has any effect, and so may use up a permit or run out of memory.
 */
public abstract class Buffer<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    private final int capacity;
    private Object[] items = Items.none();

    protected Buffer(int capacity) {
        if (capacity <= 0) {
            throw new IllegalArgumentException();
        }
        this.capacity = capacity;
    }

    final void mayWait() {
        Vm.allocates();
        Vm.mayPark(this);
    }

    @Override
    @Atomic
    public boolean offer(E item) {
        Objects.requireNonNull(item);
        mayWait();
        if (items.length == capacity) {
            Vm.say("queue refuses %s", item);
            return false;
        }
        items = Items.with(items, item);
        Vm.say("queue accepts %s", item);
        return true;
    }

    /** Some queues count without their lock. */
    void mayWaitToCount() {}

    @Override
    public boolean add(E item) {
        return super.add(item);
    }

    @Override
    public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
        Objects.requireNonNull(item);
        Waits.throwIfInterruptedAlready();
        return offerUntil(item, Vm.deadline(unit.toNanos(timeout)));
    }

    @Override
    public void put(E item) throws InterruptedException {
        offer(item, Vm.FOR_EVER, TimeUnit.NANOSECONDS);
    }

    @Blocking
    private boolean offerUntil(E item, long deadline) throws InterruptedException {
        mayWait();
        Waits.throwIfInterruptWins(items.length < capacity);
        if (items.length == capacity) {
            Vm.expire(deadline);
        }
        return offer(item);
    }

    @Override
    @Atomic
    @SuppressWarnings("unchecked") // Only offer stores an item.
    public @Nullable E peek() {
        mayWait();
        return items.length == 0 ? null : (E) items[0];
    }

    @Override
    @Atomic
    public @Nullable E poll() {
        mayWait();
        return removeHead();
    }

    @SuppressWarnings("unchecked") // Only offer stores an item.
    private @Nullable E removeHead() {
        E item = items.length == 0 ? null : (E) items[0];
        if (item == null) {
            Vm.say("finds the queue empty");
        } else {
            items = Items.without(items, 0);
            Vm.say("takes %s from the queue", item);
        }
        return item;
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        Waits.throwIfInterruptedAlready();
        return pollUntil(Vm.deadline(unit.toNanos(timeout)));
    }

    @Override
    public E take() throws InterruptedException {
        Waits.throwIfInterruptedAlready();
        return Objects.requireNonNull(pollUntil(Vm.FOR_EVER));
    }

    @Blocking
    private @Nullable E pollUntil(long deadline) throws InterruptedException {
        mayWait();
        Waits.throwIfInterruptWins(items.length > 0);
        if (items.length > 0) {
            return removeHead();
        }
        Vm.expire(deadline);
        return null;
    }

    @Override
    @Atomic
    public int size() {
        mayWaitToCount();
        Vm.say(items.length == 0 ? "finds the queue empty" : "finds the queue not empty");
        return items.length;
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    @Atomic
    public int remainingCapacity() {
        mayWaitToCount();
        return capacity - items.length;
    }

    @Override
    @Atomic
    public boolean contains(@Nullable Object item) {
        return indexOf(item) >= 0;
    }

    @Override
    @Atomic
    public boolean remove(@Nullable Object item) {
        int index = indexOf(item);
        Vm.say(index >= 0 ? "removes %s from the queue" : "finds %s gone from the queue", item);
        if (index >= 0) {
            items = Items.without(items, index);
        }
        return index >= 0;
    }

    private int indexOf(@Nullable Object item) {
        Vm.require(this, Vm.hasOnlyIdentity(item));
        mayWait();
        return Items.indexOf(items, item);
    }

    @Override
    @Atomic
    public void clear() {
        mayWait();
        items = Items.none();
    }

    @Override
    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super E> sink, int most) {
        Vm.require(this, sink.getClass() == ArrayList.class && Vm.isStill(sink));
        return drain(sink, most);
    }

    @Atomic
    private int drain(Collection<? super E> sink, int most) {
        mayWait();
        int moved = 0;
        for (; moved < most && items.length > 0; moved++) {
            sink.add(Objects.requireNonNull(removeHead()));
        }
        return moved;
    }

    @Atomic
    private Object[] snapshot() {
        mayWait();
        return items;
    }

    @Override
    public Object[] toArray() {
        Object[] now = snapshot();
        return Arrays.copyOf(now, now.length, Object[].class);
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return Arrays.asList(snapshot()).toArray(array);
    }

    /** What a real one shows of later changes depends on its insides. */
    @Override
    public Iterator<E> iterator() {
        Vm.require(this, false);
        return Collections.emptyIterator();
    }
}
