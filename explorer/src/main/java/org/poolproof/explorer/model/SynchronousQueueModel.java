package org.poolproof.explorer.model;

import java.util.AbstractQueue;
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

/** {@code SynchronousQueue}, unless it is fair. As its contract allows, any waiting thread may be the one that is matched. */
class SynchronousQueueModel<E> extends AbstractQueue<E> implements BlockingQueue<E> {

    /** One side of a hand-off. It is matched once it has left the waiters. */
    private static final class Party {
        final boolean gives;

        @Nullable
        Object item;

        Party(@Nullable Object item) {
            this.item = item;
            gives = item != null;
        }
    }

    /** All give, or all take. */
    private Object[] waiters = Items.none();

    public SynchronousQueueModel() {}

    public SynchronousQueueModel(boolean fair) {
        Vm.require(this, !fair);
    }

    /** Gives {@code item}, or takes one if it is null. Returns what changed hands, or null if nobody was waiting. */
    @Atomic
    private @Nullable Object match(@Nullable Object item) {
        if (waiters.length == 0 || ((Party) waiters[0]).gives == (item != null)) {
            Vm.say(item != null ? "finds nobody waiting for %s" : "finds no task on offer", item);
            return null;
        }
        Vm.require(this, waiters.length == 1 || Vm.takes("CHOICE_OF_WAITER"));
        int index = Vm.choose(waiters.length);
        Party other = (Party) waiters[index];
        waiters = Vm.unordered(Items.without(waiters, index));
        if (item != null) {
            other.item = item;
        }
        Vm.say(item != null ? "hands over %s" : "takes %s", other.item);
        return other.item;
    }

    @Atomic
    private boolean matchOrJoin(Party party) {
        Object passed = match(party.item);
        if (passed == null) {
            waiters = Vm.unordered(Items.with(waiters, party));
            return false;
        }
        party.item = passed;
        return true;
    }

    @Blocking
    private @Nullable Object awaitMatch(Party party, long deadline) throws InterruptedException {
        Vm.mayPark(this);
        int index = Items.indexOf(waiters, party);
        if (index < 0) {
            Vm.say(party.gives ? "has handed over %s" : "receives %s", party.item);
            return party.item;
        }
        waiters = Vm.unordered(Items.without(waiters, index));
        Waits.throwIfInterrupted();
        Vm.expire(deadline);
        return null;
    }

    private @Nullable Object transfer(@Nullable Object item, long nanos) throws InterruptedException {
        if (nanos <= 0) {
            Object passed = match(item);
            if (passed == null && Thread.interrupted()) {
                throw new InterruptedException();
            }
            return passed;
        }
        Vm.allocates();
        Party party = new Party(item);
        return matchOrJoin(party) ? party.item : awaitMatch(party, Vm.deadline(nanos));
    }

    @Override
    public boolean offer(E item) {
        return match(Objects.requireNonNull(item)) != null;
    }

    @Override
    public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
        return transfer(Objects.requireNonNull(item), unit.toNanos(timeout)) != null;
    }

    @Override
    public void put(E item) throws InterruptedException {
        transfer(Objects.requireNonNull(item), Vm.FOR_EVER);
    }

    @Override
    public @Nullable E poll() {
        return cast(match(null));
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return cast(transfer(null, unit.toNanos(timeout)));
    }

    @Override
    public E take() throws InterruptedException {
        return Objects.requireNonNull(cast(transfer(null, Vm.FOR_EVER)));
    }

    @SuppressWarnings("unchecked") // Only a giver stores an item.
    private @Nullable E cast(@Nullable Object item) {
        return (E) item;
    }

    @Override
    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public boolean isEmpty() {
        return true;
    }

    @Override
    public boolean remove(@Nullable Object item) {
        return false;
    }

    @Override
    public Object[] toArray() {
        return new Object[0];
    }

    @Override
    public int drainTo(Collection<? super E> sink, int most) {
        Vm.require(this, sink != null && sink != this);
        int moved = 0;
        for (E item; moved < most && (item = poll()) != null; moved++) {
            sink.add(item);
        }
        return moved;
    }

    @Override
    public @Nullable E peek() {
        return null;
    }

    @Override
    public int size() {
        return 0;
    }

    @Override
    public int remainingCapacity() {
        return 0;
    }

    @Override
    public void clear() {}

    @Override
    public Iterator<E> iterator() {
        return Collections.emptyIterator();
    }
}
