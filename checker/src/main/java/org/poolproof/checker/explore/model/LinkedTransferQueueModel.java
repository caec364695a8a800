package org.poolproof.checker.explore.model;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TransferQueue;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Vm;

/** {@code LinkedTransferQueue}: a queue without a bound, whose waiting takers are served directly and in any order. */
class LinkedTransferQueueModel<E> extends Buffer<E> implements TransferQueue<E> {
    /** It has been served once it has left the takers. */
    private static final class Taker<E> {
        @Nullable
        E item;
    }

    /** There are none while an element is queued. */
    private Object[] takers = Items.none();

    public LinkedTransferQueueModel() {
        super(Integer.MAX_VALUE);
    }

    @Atomic
    @SuppressWarnings("unchecked") // Only takeOrJoin stores a taker.
    private boolean handOver(E item) {
        Objects.requireNonNull(item);
        if (takers.length == 0) {
            Vm.say("finds nobody waiting for %s", item);
            return false;
        }
        int index = Vm.choose(takers.length);
        ((Taker<E>) takers[index]).item = item;
        takers = Vm.unordered(Items.without(takers, index));
        Vm.say("hands over %s", item);
        return true;
    }

    /** Returns whether a taker has it. */
    @Atomic
    private boolean handOverOrQueue(E item) {
        return takers.length > 0 ? handOver(item) : !insert(item, false);
    }

    @Atomic
    private boolean takeOrJoin(Taker<E> taker) {
        taker.item = super.poll();
        if (taker.item == null) {
            takers = Vm.unordered(Items.with(takers, taker));
        }
        return taker.item != null;
    }

    @Blocking
    private @Nullable E awaitItem(Taker<E> taker, long nanos) throws InterruptedException {
        int index = Items.identityIndexOf(takers, taker);
        if (index < 0) {
            Vm.say("receives %s", taker.item);
            return taker.item;
        }
        takers = Vm.unordered(Items.without(takers, index));
        ThreadModel.throwIfInterrupted();
        ThreadModel.waitInVain(nanos);
        return null;
    }

    private @Nullable E receive(long nanos) throws InterruptedException {
        Taker<E> taker = new Taker<>();
        return takeOrJoin(taker) ? taker.item : awaitItem(taker, nanos);
    }

    @Blocking
    private boolean awaitTaker(E item, long nanos) throws InterruptedException {
        if (!removeSame(item)) {
            return true;
        }
        ThreadModel.throwIfInterrupted();
        ThreadModel.waitInVain(nanos);
        return false;
    }

    private boolean give(E item, long nanos) throws InterruptedException {
        return handOverOrQueue(item) || awaitTaker(item, nanos);
    }

    @Override
    public boolean offer(E item) {
        handOverOrQueue(item);
        return true;
    }

    @Override
    public boolean add(E item) {
        handOverOrQueue(item);
        return true;
    }

    @Override
    public boolean offer(E item, long timeout, TimeUnit unit) {
        handOverOrQueue(item);
        return true;
    }

    @Override
    public void put(E item) {
        handOverOrQueue(item);
    }

    @Override
    public boolean tryTransfer(E item) {
        return handOver(item);
    }

    @Override
    public boolean tryTransfer(E item, long timeout, TimeUnit unit) throws InterruptedException {
        return give(item, unit.toNanos(timeout));
    }

    @Override
    public void transfer(E item) throws InterruptedException {
        give(item, NO_LIMIT);
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return receive(unit.toNanos(timeout));
    }

    @Override
    public E take() throws InterruptedException {
        return Objects.requireNonNull(receive(NO_LIMIT));
    }

    @Override
    @Atomic
    public boolean hasWaitingConsumer() {
        return takers.length > 0;
    }

    @Override
    @Atomic
    public int getWaitingConsumerCount() {
        return takers.length;
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }
}
