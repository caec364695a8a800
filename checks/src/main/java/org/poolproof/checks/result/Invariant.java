package org.poolproof.checks.result;

/** The promises of a pool. Checks name them by {@link #label()}, beside any conjecture that a user adds. */
public enum Invariant implements Property {
    WORD_LAYOUT("Packing and unpacking are inverse, states are ordered, and the count never carries into or borrows"
            + " from the state."),
    FORWARD_ONLY("The run state changes only along the edges of the state diagram."),
    COUNT_EXACT("The count equals the slots reserved and not yet released. Each slot is released once."),
    WITHIN_BOUND("No reservation takes the count past the bound it read. After a shrink, the surplus leaves."),
    KEEPS_CORE("Time-outs never take the count below the core size, unless core time-out is on."),
    ONE_FATE("Each task is exactly one of: run, rejected, handed back, removed. A submission that throws never runs"
            + " later."),
    NEVER_STRANDED("No accepted task stays queued with no worker coming for it, or beside a sleeping worker."),
    CLOSED_AFTER_SHUTDOWN("A submission that begins after a shutdown call returned is rejected."),
    INTERRUPTS_RIGHT("shutdown interrupts no running task. After shutdownNow, every running task is interrupted."),
    TERMINATED_ONCE("The terminated hook runs once, at count 0, with no task running."),
    TERMINATES("After a shutdown, if tasks end, the pool reaches TERMINATED and every waiter wakes. No deadlock, no"
            + " livelock.");

    /** What checks call a documented promise that no invariant states. */
    public static final String AS_DOCUMENTED = "as-documented";

    private final String statement;

    Invariant(String statement) {
        this.statement = statement;
    }

    @Override
    public String statement() {
        return statement;
    }
}
