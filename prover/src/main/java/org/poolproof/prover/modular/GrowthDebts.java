package org.poolproof.prover.modular;

import static org.poolproof.prover.modular.ViewPart.OWES;

import org.poolproof.prover.automaton.Event;

/**
 * The debts of a pool that grows first, which may not rest with a task queued below its maximum size. Here a thread
 * that runs a task is at rest too, since the task may never end.
 *
 * <p>Whoever queues into an empty queue, releases a slot or raises the maximum owes. After the last such step the queue
 * is never empty, the count only rises and the maximum only falls. So a debtor that reads both, and finds the count at
 * the maximum, has shown that the state of rest is right. Else it hands the debt to a thread that it starts, or to a
 * worker that it finds spare.
 */
final class GrowthDebts {
    /** Beside {@link Debts#FIRST} in {@link ViewPart#OWES}: what the debtor has not read since it began to owe. */
    private static final int UNREAD_LIMITS = 2;

    private static final int UNREAD_COUNT = 4;

    static final int NEW = Debts.FIRST | UNREAD_LIMITS | UNREAD_COUNT;

    private GrowthDebts() {}

    /** What an activation owes after its own step, if the queue was not empty before it. */
    static int after(Event event, long view, SpareFlags spare) {
        int owed = OWES.of(view);
        return switch (event.kind()) {
            case RAISE_MAXIMUM -> NEW;
            case READ_LIMITS -> owed & ~UNREAD_LIMITS;
            case FINDS_MAXIMUM -> atMaximum(owed);
            case FINDS_FLAG -> spare.contains(event.value()) ? 0 : owed;
            case CTL -> {
                // A running pool refuses a reservation only at its bound.
                boolean refused = event.value() == 0 && (event.detail() & Event.AT_LEAST_MAX) != 0;
                yield event.value() < 0 ? NEW : refused ? atMaximum(owed & ~UNREAD_COUNT) : owed & ~UNREAD_COUNT;
            }
            default -> owed;
        };
    }

    private static int atMaximum(int owed) {
        return owed == Debts.FIRST ? 0 : owed;
    }
}
