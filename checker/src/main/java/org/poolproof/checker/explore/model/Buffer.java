package org.poolproof.checker.explore.model;

import java.util.AbstractQueue;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Vm;

/** A bounded first-in, first-out queue with indivisible methods. None calls another that a subclass could override. */
abstract class Buffer<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    private final int capacity;
    private Object[] items = Items.none();

    Buffer(int capacity) {
        if (capacity <= 0) {
            throw new IllegalArgumentException();
        }
        this.capacity = capacity;
    }

    private boolean append(E item) {
        Objects.requireNonNull(item);
        if (items.length == capacity) {
            Vm.say("queue refuses %s", item);
            return false;
        }
        items = Items.with(items, item);
        Vm.say("queue accepts %s", item);
        return true;
    }

    @SuppressWarnings("unchecked") // Only append stores an item.
    private E removeFirst() {
        E first = (E) items[0];
        items = Items.without(items, 0);
        Vm.say("takes %s from the queue", first);
        return first;
    }

    @Override
    @Atomic
    public boolean offer(E item) {
        return append(item);
    }

    @Override
    @Blocking
    public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
        ThreadModel.throwIfInterruptWins(items.length < capacity);
        if (items.length == capacity) {
            ThreadModel.waitInVain(unit.toNanos(timeout));
        }
        return append(item);
    }

    @Override
    @Blocking
    public void put(E item) throws InterruptedException {
        ThreadModel.throwIfInterruptWins(items.length < capacity);
        Vm.await(append(item));
    }

    @Override
    @Atomic
    public @Nullable E poll() {
        return items.length == 0 ? null : removeFirst();
    }

    @Override
    @Blocking
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        ThreadModel.throwIfInterruptWins(items.length > 0);
        if (items.length > 0) {
            return removeFirst();
        }
        ThreadModel.waitInVain(unit.toNanos(timeout));
        return null;
    }

    @Override
    @Blocking
    public E take() throws InterruptedException {
        ThreadModel.throwIfInterruptWins(items.length > 0);
        Vm.await(items.length > 0);
        return removeFirst();
    }

    @Override
    @Atomic
    @SuppressWarnings("unchecked") // Only append stores an item.
    public @Nullable E peek() {
        return items.length == 0 ? null : (E) items[0];
    }

    @Override
    @Atomic
    public int size() {
        Vm.say(items.length == 0 ? "finds the queue empty" : "finds the queue not empty");
        return items.length;
    }

    @Override
    @Atomic
    public int remainingCapacity() {
        return capacity - items.length;
    }

    @Override
    @Atomic
    public boolean contains(@Nullable Object item) {
        return Items.indexOf(items, item) >= 0;
    }

    @Override
    @Atomic
    public boolean remove(@Nullable Object item) {
        int index = Items.indexOf(items, item);
        Vm.say(index >= 0 ? "removes %s from the queue" : "finds %s gone from the queue", item);
        return removeAt(index);
    }

    private boolean removeAt(int index) {
        if (index >= 0) {
            items = Items.without(items, index);
        }
        return index >= 0;
    }

    @Atomic
    private void removeSame(Object item) {
        removeAt(Items.identityIndexOf(items, item));
    }

    @Override
    @Atomic
    public void clear() {
        items = Items.none();
    }

    @Override
    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    @Atomic
    public int drainTo(Collection<? super E> sink, int most) {
        int moved = 0;
        for (; moved < most && items.length > 0; moved++) {
            sink.add(removeFirst());
        }
        return moved;
    }

    @Atomic
    private Object[] snapshot() {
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

    /** Goes through the items that were there when it was made, which a weakly consistent iterator may. */
    @Override
    public Iterator<E> iterator() {
        Object[] seen = snapshot();
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < seen.length;
            }

            @Override
            @SuppressWarnings("unchecked") // Only append stores an item.
            public E next() {
                if (next == seen.length) {
                    throw new NoSuchElementException();
                }
                return (E) seen[next++];
            }

            @Override
            public void remove() {
                removeSame(seen[next - 1]);
            }
        };
    }
}
