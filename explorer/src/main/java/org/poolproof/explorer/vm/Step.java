package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.Signal;
import org.poolproof.explorer.code.Unsupported;

/**
 * Decides where a step ends, and which way its choices go.
 *
 * <p>A step takes at most one lock, then does at most one thing that can race, and may then release locks. Accesses
 * that cannot race go anywhere. Any execution can be reordered into such steps without any thread seeing a difference
 * (Lipton's reduction). A second lock starts a new step, so that no deadlock is merged away.
 */
public final class Step {
    /** Ends the step before the current instruction, which must not have changed anything yet. */
    static final class Cut extends Signal {}

    /** The step cannot be taken in this state. */
    static final class Blocked extends Signal {}

    private enum Phase {
        /** Nothing has happened outside the thread. */
        FRESH,
        /** Something has been written that cannot race. */
        WROTE,
        LOCKED,
        DONE
    }

    private static final int MAX_CHOICES = 512;
    private static final int MAX_GUESSES = 8;

    private Phase phase = Phase.FRESH;
    private final int[] script;
    private int[] taken = new int[0];
    private int[] ways = new int[0];
    boolean optional;
    boolean timeOut;
    boolean tookLock;

    /** Whether it may change which instants the state refers to. */
    boolean changesTime;

    /** Whether it went one of two ways that the clock allows. */
    boolean decidesByTime;

    /** Where a timed wait expired that is taken to be sure to. */
    @Nullable
    String reliedOn;

    /** What it decided by without knowing it. */
    @Nullable
    String guess;

    /** The model that did something which the real class may not be able to. */
    @Nullable
    GuestClass liberty;

    @Nullable
    Touch touch;

    final List<String> outcomes = new ArrayList<>(0);
    private int guesses;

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

    /** Something has happened that must not be put off together with a wait that follows. */
    public void wrote() {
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

    public void markReliedOn(String where) {
        reliedOn = where;
    }

    public void markLiberty(GuestClass model) {
        liberty = model;
        optional = true;
    }

    public void report(String outcome) {
        outcomes.add(outcome);
    }

    void guessed(String what) {
        if (++guesses > MAX_GUESSES) {
            throw new Unsupported("a decision that depends on " + what.substring(0, what.lastIndexOf(", at ")));
        }
        guess = what;
    }

    /** Whether enough choices have been made that the step should end where it can. */
    boolean isLong() {
        return taken.length > MAX_GUESSES / 2;
    }

    int choose(int count) {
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

    /** How many of its two parts it has behind it: the taking of a lock, and the thing that can race. */
    public int progress() {
        return phase == Phase.DONE ? 2 : phase == Phase.LOCKED ? 1 : 0;
    }
}
