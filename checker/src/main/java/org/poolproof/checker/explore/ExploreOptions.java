package org.poolproof.checker.explore;

import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.UsageException;

/**
 * What only the explorer is told.
 *
 * @param scenario the one scenario to run; null for the matrix
 * @param invariant a user's conjecture, checked in every state beside the built-in invariants
 * @param maxStates the most states that one scenario may store; null for as many as memory holds
 */
public record ExploreOptions(
        @Nullable Scenario scenario,
        PoolSpec pool,
        @Nullable MethodName invariant,
        @Nullable Long maxStates) {

    /** The matrix, on our pool. */
    public static final ExploreOptions DEFAULT = new ExploreOptions(null, PoolSpec.POOLPROOF, null, null);

    public ExploreOptions {
        if (maxStates != null && maxStates < 1) {
            throw new UsageException("--max-states must be at least 1, not " + maxStates);
        }
        if (scenario != null && scenario.needsOurBuilder() && !pool.equals(PoolSpec.POOLPROOF)) {
            throw new UsageException("--grow-first and --blocking-submit are options of --pool poolproof only");
        }
    }
}
