package org.poolproof.checker.explore.model;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Vm;

/** {@code LinkedBlockingDeque}. As in the real one, each method of a queue calls its counterpart for one end. */
class LinkedBlockingDequeModel<E> extends Buffer<E> implements BlockingDeque<E> {
    public LinkedBlockingDequeModel() {
        super(Integer.MAX_VALUE);
    }

    public LinkedBlockingDequeModel(int capacity) {
        super(capacity);
    }

    private static <E> E present(@Nullable E item) {
        if (item == null) {
            throw new NoSuchElementException();
        }
        return item;
    }

    private static void requireRoom(boolean accepted) {
        if (!accepted) {
            throw new IllegalStateException();
        }
    }

    @Override
    public boolean offerFirst(E item) {
        return insert(item, true);
    }

    @Override
    public boolean offerFirst(E item, long timeout, TimeUnit unit) throws InterruptedException {
        return insert(item, true, unit.toNanos(timeout));
    }

    @Override
    public void putFirst(E item) throws InterruptedException {
        insert(item, true, NO_LIMIT);
    }

    @Override
    public void addFirst(E item) {
        requireRoom(offerFirst(item));
    }

    @Override
    public @Nullable E pollFirst() {
        return extract(true);
    }

    @Override
    public @Nullable E pollFirst(long timeout, TimeUnit unit) throws InterruptedException {
        return extract(true, unit.toNanos(timeout));
    }

    @Override
    public E takeFirst() throws InterruptedException {
        return present(extract(true, NO_LIMIT));
    }

    @Override
    public E removeFirst() {
        return present(pollFirst());
    }

    @Override
    public @Nullable E peekFirst() {
        return look(true);
    }

    @Override
    public E getFirst() {
        return present(peekFirst());
    }

    @Override
    public boolean offerLast(E item) {
        return insert(item, false);
    }

    @Override
    public boolean offerLast(E item, long timeout, TimeUnit unit) throws InterruptedException {
        return insert(item, false, unit.toNanos(timeout));
    }

    @Override
    public void putLast(E item) throws InterruptedException {
        insert(item, false, NO_LIMIT);
    }

    @Override
    public void addLast(E item) {
        requireRoom(offerLast(item));
    }

    @Override
    public @Nullable E pollLast() {
        return extract(false);
    }

    @Override
    public @Nullable E pollLast(long timeout, TimeUnit unit) throws InterruptedException {
        return extract(false, unit.toNanos(timeout));
    }

    @Override
    public E takeLast() throws InterruptedException {
        return present(extract(false, NO_LIMIT));
    }

    @Override
    public E removeLast() {
        return present(pollLast());
    }

    @Override
    public @Nullable E peekLast() {
        return look(false);
    }

    @Override
    public E getLast() {
        return present(peekLast());
    }

    @Override
    public boolean add(E item) {
        addLast(item);
        return true;
    }

    @Override
    public boolean offer(E item) {
        return offerLast(item);
    }

    @Override
    public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
        return offerLast(item, timeout, unit);
    }

    @Override
    public void put(E item) throws InterruptedException {
        putLast(item);
    }

    @Override
    public @Nullable E poll() {
        return pollFirst();
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return pollFirst(timeout, unit);
    }

    @Override
    public E take() throws InterruptedException {
        return takeFirst();
    }

    @Override
    public E remove() {
        return removeFirst();
    }

    @Override
    public @Nullable E peek() {
        return peekFirst();
    }

    @Override
    public E element() {
        return getFirst();
    }

    @Override
    public void push(E item) {
        addFirst(item);
    }

    @Override
    public E pop() {
        return removeFirst();
    }

    @Override
    public boolean remove(@Nullable Object item) {
        return removeFirstOccurrence(item);
    }

    @Override
    public boolean removeFirstOccurrence(@Nullable Object item) {
        return super.remove(item);
    }

    @Override
    public boolean removeLastOccurrence(@Nullable Object item) {
        throw Vm.unsupported("the call of LinkedBlockingDeque.removeLastOccurrence, which has no model");
    }

    @Override
    public Iterator<E> descendingIterator() {
        throw Vm.unsupported("the call of LinkedBlockingDeque.descendingIterator, which has no model");
    }
}
