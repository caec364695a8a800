package org.poolproof.checker.explore.vm;

import java.util.Arrays;
import org.poolproof.checker.explore.code.Unsupported;

/**
 * Decides where a step ends, and which way its choices go.
 *
 * <p>A step takes at most one lock, then does at most one thing that can race, and may then release locks. Accesses
 * that cannot race go anywhere. Any execution can be reordered into such steps without any thread seeing a difference
 * (Lipton's reduction). A second lock starts a new step, so that no deadlock is merged away.
 */
public final class Step {
    /** Ends the step before the current instruction, which must not have changed anything yet. */
    static final class Cut extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Cut() {
            super(null, null, false, false);
        }
    }

    /** The step cannot be taken in this state. */
    static final class Blocked extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Blocked() {
            super(null, null, false, false);
        }
    }

    private enum Phase {
        /** Nothing has happened outside the thread. */
        FRESH,
        /** Something has been written that cannot race. */
        WROTE,
        LOCKED,
        DONE
    }

    private static final int MAX_CHOICES = 64;

    private Phase phase = Phase.FRESH;
    private final int[] script;
    private int[] taken = new int[0];
    private int[] ways = new int[0];
    boolean optional;
    boolean timeOut;
    boolean retrying;
    boolean tookLock;

    /** A step whose first choices go as {@code script} says, and the rest the first way. */
    Step(int[] script) {
        this.script = script;
    }

    /** Before something that can race. */
    void racing() {
        if (phase == Phase.DONE) {
            throw new Cut();
        }
        phase = Phase.DONE;
    }

    /** Before something that may have to wait. Were it blocked, it would take back all that the step had done. */
    void blocking() {
        boundary();
        phase = Phase.DONE;
    }

    void boundary() {
        if (phase != Phase.FRESH) {
            throw new Cut();
        }
    }

    void wrote() {
        if (phase == Phase.FRESH) {
            phase = Phase.WROTE;
        }
    }

    /** Before taking a lock, even to look whether it is free. */
    void beforeLock() {
        if (phase == Phase.LOCKED || phase == Phase.DONE) {
            throw new Cut();
        }
    }

    RuntimeException lockIsTaken() {
        return phase == Phase.FRESH ? new Blocked() : new Cut();
    }

    void locked(boolean merges) {
        phase = merges ? Phase.LOCKED : Phase.DONE;
        tookLock |= merges;
    }

    void unlocked() {
        phase = Phase.DONE;
    }

    public void markOptional(boolean isTimeOut) {
        optional = true;
        timeOut |= isTimeOut;
    }

    public void markRetrying() {
        retrying = true;
    }

    public int choose(int count) {
        int index = taken.length;
        if (index == MAX_CHOICES) {
            throw new Unsupported("a step with over " + MAX_CHOICES + " choices");
        }
        taken = Arrays.copyOf(taken, index + 1);
        ways = Arrays.copyOf(ways, index + 1);
        taken[index] = index < script.length ? script[index] : 0;
        ways[index] = count;
        return taken[index];
    }

    int[] choices() {
        return taken;
    }

    /** The script of the next path through this step; empty if there is none. */
    int[] nextScript() {
        for (int i = taken.length - 1; i >= 0; i--) {
            if (taken[i] + 1 < ways[i]) {
                int[] next = Arrays.copyOf(taken, i + 1);
                next[i]++;
                return next;
            }
        }
        return new int[0];
    }
}
