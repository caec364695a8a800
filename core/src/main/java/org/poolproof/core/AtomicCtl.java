package org.poolproof.core;

import static org.poolproof.core.Ctl.CAPACITY;
import static org.poolproof.core.Ctl.RUNNING;
import static org.poolproof.core.Ctl.SHUTDOWN;
import static org.poolproof.core.Ctl.STOP;
import static org.poolproof.core.Ctl.TERMINATED;
import static org.poolproof.core.Ctl.TIDYING;
import static org.poolproof.core.Ctl.ctlOf;
import static org.poolproof.core.Ctl.runStateOf;
import static org.poolproof.core.Ctl.workerCountOf;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The atomic ctl word, with one lock-free method for each transition. It starts as RUNNING with count 0.
 *
 * <p>Each method decides on one reading of the word and writes by compare-and-set. If that is lost, it decides afresh on
 * the state and on the count.
 */
public final class AtomicCtl {
    private final AtomicInteger word = new AtomicInteger(ctlOf(RUNNING, 0));

    /** Makes a word that is RUNNING with count 0. */
    public AtomicCtl() {}

    /** The current word, to take apart with {@link Ctl}. */
    public int get() {
        return word.get();
    }

    /**
     * Takes one worker slot, unless {@code bound} slots are taken or the state is past {@code latest}. A bound above
     * {@link Ctl#CAPACITY} acts as {@code CAPACITY}. No slot is given from STOP on, whatever {@code latest} is.
     */
    public Reservation tryReserve(int bound, RunState latest) {
        while (true) {
            int seen = word.get();
            if (runStateOf(seen) > Math.min(latest.bits(), SHUTDOWN)) {
                return Reservation.CLOSED;
            }
            if (workerCountOf(seen) >= Math.min(bound, CAPACITY)) {
                return Reservation.FULL;
            }
            if (word.compareAndSet(seen, seen + 1)) {
                return Reservation.RESERVED;
            }
        }
    }

    /** Gives back the caller's slot, unless that would take the count below {@code floor} or below 0. */
    public boolean tryRetire(int floor) {
        while (true) {
            int seen = word.get();
            if (workerCountOf(seen) <= Math.max(floor, 0)) {
                return false;
            }
            if (word.compareAndSet(seen, seen - 1)) {
                return true;
            }
        }
    }

    /**
     * Gives back the caller's slot.
     *
     * @throws IllegalStateException if the count is 0, so that the caller cannot have held one
     */
    public void release() {
        if (!tryRetire(0)) {
            throw new IllegalStateException("no slot is taken");
        }
    }

    /**
     * Moves to SHUTDOWN or STOP and keeps the count. Does nothing if the state is already at least {@code target}.
     *
     * @throws IllegalArgumentException for any other target
     */
    public void advanceRunState(RunState target) {
        int bits = target.bits();
        if (bits != SHUTDOWN && bits != STOP) {
            throw new IllegalArgumentException("the target must be SHUTDOWN or STOP");
        }
        while (true) {
            int seen = word.get();
            if (runStateOf(seen) >= bits || word.compareAndSet(seen, ctlOf(bits, workerCountOf(seen)))) {
                return;
            }
        }
    }

    /**
     * Moves from SHUTDOWN or STOP with count 0 to TIDYING. At most one call ever returns true. In SHUTDOWN the caller
     * must know that no task is queued.
     */
    public boolean tryTidy() {
        while (true) {
            int seen = word.get();
            if (seen != ctlOf(SHUTDOWN, 0) && seen != ctlOf(STOP, 0)) {
                return false;
            }
            if (word.compareAndSet(seen, ctlOf(TIDYING, 0))) {
                return true;
            }
        }
    }

    /**
     * Moves from TIDYING to TERMINATED. For the thread that won {@link #tryTidy}.
     *
     * @throws IllegalStateException in any other state
     */
    public void markTerminated() {
        if (!word.compareAndSet(ctlOf(TIDYING, 0), ctlOf(TERMINATED, 0))) {
            throw new IllegalStateException("the state is not TIDYING");
        }
    }
}
