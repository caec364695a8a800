package org.poolproof.checker.explore.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to make a user's pool.
 *
 * @param sizes the arguments of the method: none, or the core size, the maximum and the queue's capacity
 * @param word the field that the user says holds its word, as {@code owner/Class.name}; null if none was named
 */
public record UserPool(
        String className,
        String method,
        List<Integer> sizes,
        @Nullable String word,
        WordLayout layout) {
    /** Stands for a size that the pool does not tell. */
    public static final int UNKNOWN = -1;

    /** The most tasks of a scenario in which each may also throw an {@code Error}, or set its own interrupt flag. */
    public static final int FEW_TASKS = 2;

    /** The outcome without which a pass says nothing. */
    public static final String A_TASK_RAN = "a task ran";

    /** How many tasks the pool has been seen to run at once; 0 while that is still to be found. */
    public record Together(int tasks) {
        /** The outcome that says so. */
        public String outcome() {
            return "together " + tasks;
        }
    }
}
