package org.poolproof.executor.queue;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait for one condition, such as that a queue has an element, or that it has room. At most one
 * spins, and the others sleep in line. Only going to sleep allocates, so a signal cannot fail.
 *
 * <p><b>Why no wake-up is lost.</b> The argument is the same on both sides. Say that a thread is <i>on duty</i> if it
 * is certain to look at the condition again, and to call {@link #signal} if it leaves the condition true. The invariant:
 * while the condition holds and a thread sleeps, some thread is on duty.
 *
 * <ol>
 *   <li><b>The condition becomes true</b> by a CAS on a slot: an offer on one side; a poll or a <b>removal</b> on the
 *       other. That thread then signals.
 *   <li><b>A signal</b> finds a spinner, or else sees to it that the first sleeper is unparked. Either was still
 *       registered after the CAS, and so has its next look ahead of it: it is on duty. Many signals may count on one
 *       thread, which saves a system call for each of the others.
 *   <li><b>A thread that is going to sleep</b> registers and then looks, while a signaller writes and then reads the
 *       register. All four accesses are volatile, so one of the two sees the other. If the look finds the condition
 *       true, or a signal has come by the end of it, the <b>wait is cancelled</b>.
 *   <li><b>Every wait ends the same way</b>, be it by a signal, a cancellation, a <b>time-out</b>, an
 *       <b>interrupt</b> or for no reason: the thread first leaves the register, and then either waits afresh (3) or
 *       calls {@link #handOn}, which looks and signals a <b>successor</b>. It cannot know how many signals counted on
 *       it, so it does this even if it got what it came for.
 *   <li><b>The condition becomes false</b> when another thread takes or removes the element, or fills the room, before
 *       the woken one arrives. Then nothing is owed, and the next change starts again at (1).
 * </ol>
 *
 * <p>Only threads that sleep take this object's monitor. A signal takes no lock and marks a sleeper as unparked
 * only after it is, so a signaller that stalls holds up nobody.
 */
public final class Waiters {
    /** Which sleeper a signal wakes. */
    public enum Order {
        /** Under a trickle of work the oldest reach their time-outs. */
        NEWEST_FIRST,
        /** Nobody is passed over until its time is up. */
        OLDEST_FIRST
    }

    private final Order order;
    private final BooleanSupplier condition;
    private final int spins;
    private final AtomicBoolean spinning = new AtomicBoolean();

    /** How many waits in a row no spin has ended. Only the thread that has set {@link #spinning} uses it. */
    private int vainWaits;

    // The ends of the line. Written under the monitor.
    private volatile @Nullable Sleeper first;
    private @Nullable Sleeper last;

    /** Those who wait for {@code condition}, which must not throw, and look up to {@code spins} times before sleeping. */
    public Waiters(BooleanSupplier condition, Order order, int spins) {
        this.condition = condition;
        this.order = order;
        this.spins = spins;
    }

    public boolean hasSleepers() {
        return first != null;
    }

    /** Puts a waiting thread on duty, if there is one. Call it after every change that may make the condition true. */
    public void signal() {
        Sleeper sleeper = first;
        if (sleeper != null && !sleeper.unparked && !spinning.get()) {
            sleeper.called = true;
            LockSupport.unpark(sleeper.thread);
            sleeper.unparked = true;
        }
    }

    /** Passes on the signals that counted on this thread. Call it when done with waiting, however that came about. */
    public void handOn() {
        if (hasSleepers() && condition.getAsBoolean()) {
            signal();
        }
    }

    /** Waits until the condition may hold, or the time has passed. {@link Long#MAX_VALUE} is no limit. */
    public void await(long nanos) throws InterruptedException {
        if (!spin()) {
            Sleeper self = register();
            try {
                // A look that waits for a lock parks, and so may use up the permit of a signal.
                if (!condition.getAsBoolean() && !self.wasCalled()) {
                    park(this, nanos);
                }
            } finally {
                deregister(self);
            }
        }
        throwIfInterrupted();
    }

    /** Parks the calling thread once. {@link Long#MAX_VALUE} is no limit. */
    public static void park(Object blocker, long nanos) {
        if (nanos == Long.MAX_VALUE) {
            LockSupport.park(blocker);
        } else {
            LockSupport.parkNanos(blocker, nanos);
        }
    }

    public static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /**
     * Returns whether the condition came true within a spin. To pay, a spin must outlast the system call that woke this
     * thread last time, which is too long to spend on each task of a trickle. So spins that fail are tried ever more
     * rarely, down to about one look a wait.
     */
    private boolean spin() {
        if (spins == 0 || !spinning.compareAndSet(false, true)) {
            return false;
        }
        try {
            int vain = vainWaits;
            for (int left = Integer.bitCount(vain) <= 1 ? spins : 0; left > 0; left--) {
                BackOff.beforeLook();
                if (condition.getAsBoolean()) {
                    vainWaits = 0;
                    return true;
                }
            }
            vainWaits = vain + 1 < 2L * spins ? vain + 1 : spins;
            return false;
        } finally {
            spinning.set(false);
        }
    }

    private synchronized Sleeper register() {
        Sleeper self = new Sleeper();
        Sleeper ahead = order == Order.OLDEST_FIRST ? last : null;
        link(self, ahead == null ? first : null);
        link(ahead, self);
        return self;
    }

    private synchronized void deregister(Sleeper self) {
        link(self.ahead, self.behind);
        // A signaller that stalls with this sleeper in hand must not keep alive all who came after it.
        self.ahead = null;
        self.behind = null;
    }

    /** Makes two sleepers neighbours. Null stands for an end of the line. */
    private void link(@Nullable Sleeper ahead, @Nullable Sleeper behind) {
        if (behind != null) {
            behind.ahead = ahead;
        } else {
            last = ahead;
        }
        if (ahead != null) {
            ahead.behind = behind;
        } else {
            first = behind;
        }
    }

    /** One sleep of one thread. It parks at most once after its look, so a mark never outlives its permit. */
    private static final class Sleeper {
        final Thread thread = Thread.currentThread();

        // Set before and after the thread is unparked.
        volatile boolean called;
        volatile boolean unparked;

        // Guarded by the monitor.
        @Nullable
        Sleeper ahead;

        @Nullable
        Sleeper behind;

        boolean wasCalled() {
            return called;
        }
    }
}
