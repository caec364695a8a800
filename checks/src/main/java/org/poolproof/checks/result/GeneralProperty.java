package org.poolproof.checks.result;

/** What is checked beside the invariants of a pool: of a concurrent object, or of any program. */
public enum GeneralProperty implements Property {
    LINEARIZABLE("Each call on the word or the queue seems to take effect at one instant."),
    OBSTRUCTION_FREE("A thread that runs alone finishes its call, wherever the others have stopped."),
    AS_DOCUMENTED("A call does what its documentation says, where no invariant above covers that."),
    NO_EXCEPTION("No thread dies of an exception, such as a failed assertion."),
    NO_DEADLOCK("No thread that has to end waits for ever."),
    ENDS("In every fair run, every thread that is no daemon ends."),
    NO_DATA_RACE("No two threads make conflicting accesses that nothing orders, unless both are volatile."),
    ALLOWED_OUTCOMES("No outcome that can be reached is forbidden or undeclared.");

    private final String statement;

    GeneralProperty(String statement) {
        this.statement = statement;
    }

    @Override
    public String statement() {
        return statement;
    }
}
