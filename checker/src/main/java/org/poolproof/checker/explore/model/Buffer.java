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

/** A bounded queue with indivisible methods. None calls another that a subclass could override. */
abstract class Buffer<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    static final long NO_LIMIT = Long.MAX_VALUE;

    private final int capacity;
    private Object[] items = Items.none();

    Buffer(int capacity) {
        if (capacity <= 0) {
            throw new IllegalArgumentException();
        }
        this.capacity = capacity;
    }

    /** Where among {@code present} an item goes that is not put in front. */
    int placeOf(E item, Object[] present) {
        return present.length;
    }

    @Atomic
    final boolean insert(E item, boolean front) {
        Objects.requireNonNull(item);
        if (items.length == capacity) {
            Vm.say("queue refuses %s", item);
            return false;
        }
        items = Items.with(items, front ? 0 : placeOf(item, items), item);
        Vm.say("queue accepts %s", item);
        return true;
    }

    @Blocking
    final boolean insert(E item, boolean front, long nanos) throws InterruptedException {
        Objects.requireNonNull(item);
        ThreadModel.throwIfInterruptWins(items.length < capacity);
        if (items.length == capacity) {
            ThreadModel.waitInVain(nanos);
        }
        return insert(item, front);
    }

    @Atomic
    @SuppressWarnings("unchecked") // Only insert stores an item.
    final @Nullable E look(boolean front) {
        return items.length == 0 ? null : (E) items[front ? 0 : items.length - 1];
    }

    @Atomic
    final @Nullable E extract(boolean front) {
        E item = look(front);
        if (item == null) {
            Vm.say("finds the queue empty");
        } else {
            items = Items.without(items, front ? 0 : items.length - 1);
            Vm.say("takes %s from the queue", item);
        }
        return item;
    }

    @Blocking
    final @Nullable E extract(boolean front, long nanos) throws InterruptedException {
        ThreadModel.throwIfInterruptWins(items.length > 0);
        if (items.length > 0) {
            return extract(front);
        }
        ThreadModel.waitInVain(nanos);
        return null;
    }

    @Override
    public boolean offer(E item) {
        return insert(item, false);
    }

    @Override
    public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
        return insert(item, false, unit.toNanos(timeout));
    }

    @Override
    public void put(E item) throws InterruptedException {
        insert(item, false, NO_LIMIT);
    }

    @Override
    public @Nullable E poll() {
        return extract(true);
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return extract(true, unit.toNanos(timeout));
    }

    @Override
    public E take() throws InterruptedException {
        return Objects.requireNonNull(extract(true, NO_LIMIT));
    }

    @Override
    public @Nullable E peek() {
        return look(true);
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
    final boolean removeSame(Object item) {
        return removeAt(Items.identityIndexOf(items, item));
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
            sink.add(Objects.requireNonNull(extract(true)));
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
            @SuppressWarnings("unchecked") // Only insert stores an item.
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
