package org.poolproof.checker.explore.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to make a user's pool, and what its scenario adds to the usual one.
 *
 * @param sizes the arguments of the method: none, or the core size, the maximum and the queue's capacity
 * @param timesOutCore whether to let its core workers time out
 * @param word the field that the user says holds its word, as {@code owner/Class.name}; null if none was named
 * @param nests whether each task submits another
 * @param together how many tasks the pool has been seen to run at once; 0 while that is still to be found
 */
public record UserPool(
        String className,
        String method,
        List<Integer> sizes,
        boolean timesOutCore,
        @Nullable String word,
        WordLayout layout,
        boolean nests,
        int together) {
    /** Stands for a size that the pool does not tell. */
    public static final int UNKNOWN = -1;

    /** The most tasks of a scenario in which each may also throw an {@code Error}, or set its own interrupt flag. */
    public static final int FEW_TASKS = 2;

    /** The outcome without which a pass says nothing. */
    public static final String A_TASK_RAN = Ledger.A_TASK_RAN;

    /** How the outcome begins that says how many tasks run at once. */
    public static final String TOGETHER = "together ";

    public UserPool with(boolean nesting, int atOnce) {
        return new UserPool(className, method, sizes, timesOutCore, word, layout, nesting, atOnce);
    }
}
