package org.poolproof.prover.spec;

import static org.poolproof.prover.spec.WriteRules.CAPACITY;
import static org.poolproof.prover.spec.WriteRules.RUNNING;
import static org.poolproof.prover.spec.WriteRules.SHUTDOWN;
import static org.poolproof.prover.spec.WriteRules.STOP;
import static org.poolproof.prover.spec.WriteRules.TERMINATED;
import static org.poolproof.prover.spec.WriteRules.TIDYING;
import static org.poolproof.prover.spec.WriteRules.count;
import static org.poolproof.prover.spec.WriteRules.state;

import org.poolproof.core.Reservation;
import org.poolproof.core.RunState;

/**
 * What each method of {@code AtomicCtl} promises, under that method's name.
 *
 * <p>A call writes at most once. {@code before} and {@code after} are the word around that write or, if there is none,
 * both a word that the call saw. The method's arguments follow, and then its answer. A void method may throw, and has
 * {@code threw} in place of an answer.
 */
public final class Contracts {
    private Contracts() {}

    /** The word that the constructor leaves. */
    public static boolean initial(int word) {
        return state(word) == RUNNING && count(word) == 0;
    }

    public static boolean get(int before, int after, int answer) {
        return after == before && answer == before;
    }

    public static boolean tryReserve(int before, int after, int bound, RunState latest, Reservation answer) {
        boolean open = state(before) <= SHUTDOWN && state(before) <= state(latest.bits());
        if (answer == Reservation.RESERVED) {
            return open && movesCount(before, after, 1) && count(after) <= bound;
        }
        if (answer == Reservation.FULL) {
            return after == before && (count(before) >= bound || count(before) == CAPACITY);
        }
        return answer == Reservation.CLOSED && after == before && !open;
    }

    public static boolean tryRetire(int before, int after, int floor, boolean answer) {
        return answer
                ? movesCount(before, after, -1) && count(after) >= floor
                : after == before && (count(before) <= floor || count(before) == 0);
    }

    public static boolean release(int before, int after, boolean threw) {
        return threw ? after == before && count(before) == 0 : movesCount(before, after, -1);
    }

    public static boolean advanceRunState(int before, int after, RunState target, boolean threw) {
        if (target != RunState.SHUTDOWN && target != RunState.STOP) {
            return threw && after == before;
        }
        return !threw && state(after) == Math.max(state(before), state(target.bits())) && count(after) == count(before);
    }

    public static boolean tryTidy(int before, int after, boolean answer) {
        boolean due = state(before) > RUNNING && state(before) <= STOP && count(before) == 0;
        return answer ? due && state(after) == TIDYING && count(after) == 0 : !due && after == before;
    }

    public static boolean markTerminated(int before, int after, boolean threw) {
        return state(before) == TIDYING
                ? !threw && state(after) == TERMINATED && count(after) == 0
                : threw && after == before;
    }

    private static boolean movesCount(int before, int after, int change) {
        return state(after) == state(before) && count(after) == count(before) + change;
    }
}
