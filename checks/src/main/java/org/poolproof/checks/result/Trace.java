package org.poolproof.checks.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A counterexample, for a person to read.
 *
 * @param summary what went wrong, in one sentence
 * @param steps the interleaving that leads there; empty where the engine gives none
 * @param text the engine's own account, such as decoded inputs or Lincheck's table
 */
public record Trace(
        String summary, List<Step> steps, @Nullable String text) {
    public Trace {
        steps = List.copyOf(steps);
    }

    /**
     * One step of one thread, and the pool after it. {@code word}, {@code state} and {@code workers} are null for a
     * pool that does not show them.
     *
     * @param where the source position, as {@code File.java:12}
     * @param queue the names of the queued tasks, head first
     */
    public record Step(
            String thread,
            String step,
            String where,
            @Nullable Integer word,
            @Nullable String state,
            @Nullable Integer workers,
            List<String> queue) {
        public Step {
            queue = List.copyOf(queue);
        }
    }
}
