package org.poolproof.lincheck.linear;

import java.util.List;
import org.poolproof.core.Reservation;

/** What the word should do, with state and count kept apart. It uses none of core's constants or logic. */
public class WordSpecification {
    private static final int MOST = 536_870_911;

    private enum State {
        RUNNING,
        SHUTDOWN,
        STOP,
        TIDYING,
        TERMINATED
    }

    private final int base;
    private State state = State.RUNNING;
    private int count;

    public WordSpecification() {
        this(0);
    }

    private WordSpecification(int base) {
        this.base = base;
        count = base;
    }

    public Reservation reserve(int bound) {
        return take(state == State.RUNNING, base + bound);
    }

    public Reservation reserveInShutdown(int bound) {
        return take(state == State.RUNNING || state == State.SHUTDOWN, base + bound);
    }

    public Reservation reserveUnbounded() {
        return take(state == State.RUNNING || state == State.SHUTDOWN, MOST);
    }

    private Reservation take(boolean open, int bound) {
        if (!open) {
            return Reservation.CLOSED;
        }
        if (count >= bound || count == MOST) {
            return Reservation.FULL;
        }
        count++;
        return Reservation.RESERVED;
    }

    public boolean retire(int floor) {
        if (count == 0 || count <= base + floor) {
            return false;
        }
        count--;
        return true;
    }

    public void release() {
        if (count == 0) {
            throw new IllegalStateException();
        }
        count--;
    }

    public void shutdown() {
        if (state == State.RUNNING) {
            state = State.SHUTDOWN;
        }
    }

    public void stop() {
        if (state == State.RUNNING || state == State.SHUTDOWN) {
            state = State.STOP;
        }
    }

    @SuppressWarnings("DoNotCallSuggester") // Throwing is what is specified.
    public void advanceToTidying() {
        throw new IllegalArgumentException();
    }

    public boolean tidy() {
        if (count > 0 || (state != State.SHUTDOWN && state != State.STOP)) {
            return false;
        }
        state = State.TIDYING;
        return true;
    }

    public void terminate() {
        if (state != State.TIDYING) {
            throw new IllegalStateException();
        }
        state = State.TERMINATED;
    }

    public WordOperations.Reading read() {
        int rank = List.of(State.values()).indexOf(state) - 1;
        return new WordOperations.Reading(rank * (MOST + 1) + count, state.name(), count);
    }

    /** The specification of {@link WordOperations.AtCapacity}. */
    public static final class AtCapacity extends WordSpecification {
        public AtCapacity() {
            super(MOST - 1);
        }
    }
}
