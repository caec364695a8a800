package org.poolproof.checker.explore.model;

import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Vm;

/** {@code SynchronousQueue}. Any of the waiting threads may be the one that is matched. */
class SynchronousQueueModel<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    private static final long NO_LIMIT = Long.MAX_VALUE;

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

    public SynchronousQueueModel(boolean fair) {}

    /** Gives {@code item}, or takes one if it is null. Returns what changed hands, or null if nobody was waiting. */
    @Atomic
    private @Nullable Object match(@Nullable Object item) {
        if (waiters.length == 0 || ((Party) waiters[0]).gives == (item != null)) {
            Vm.say(item != null ? "finds nobody waiting for %s" : "finds no task on offer", item);
            return null;
        }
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
    private @Nullable Object awaitMatch(Party party, long nanos) throws InterruptedException {
        int index = Items.identityIndexOf(waiters, party);
        if (index < 0) {
            Vm.say(party.gives ? "has handed over %s" : "receives %s", party.item);
            return party.item;
        }
        waiters = Vm.unordered(Items.without(waiters, index));
        ThreadModel.throwIfInterrupted();
        ThreadModel.waitInVain(nanos);
        return null;
    }

    private @Nullable Object transfer(@Nullable Object item, long nanos) throws InterruptedException {
        if (nanos <= 0) {
            Object passed = match(item);
            if (passed == null && ThreadModel.interrupted()) {
                throw new InterruptedException();
            }
            return passed;
        }
        Party party = new Party(item);
        return matchOrJoin(party) ? party.item : awaitMatch(party, nanos);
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
        transfer(Objects.requireNonNull(item), NO_LIMIT);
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
        return Objects.requireNonNull(cast(transfer(null, NO_LIMIT)));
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
    public int drainTo(Collection<? super E> sink, int most) {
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
