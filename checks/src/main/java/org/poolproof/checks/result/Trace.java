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
    /** What the summary of a livelock says of its last steps. */
    public static final String REPEATS = " can repeat for ever, though every thread that can run does";

    public Trace {
        steps = List.copyOf(steps);
    }

    public boolean isLivelock() {
        return summary.contains(REPEATS);
    }

    /** Whether any step shows something of a pool. */
    public boolean showsPool() {
        return steps.stream()
                .anyMatch(step ->
                        step.word != null || step.state != null || step.workers != null || !step.queue.isEmpty());
    }

    /**
     * One step of one thread, and the pool after it. {@code word}, {@code state} and {@code workers} are null for a
     * program, and for a pool that does not show them.
     *
     * @param where the source position, as {@code File.java:12}
     * @param queue the names of the queued tasks, head first
     * @param method the method that takes the step, as {@code Buffer.borrow}; null if it is not known
     */
    public record Step(
            String thread,
            String step,
            String where,
            @Nullable Integer word,
            @Nullable String state,
            @Nullable Integer workers,
            List<String> queue,
            @Nullable String method) {
        public Step {
            queue = List.copyOf(queue);
        }

        /** A step whose method is not known. */
        public Step(
                String thread,
                String step,
                String where,
                @Nullable Integer word,
                @Nullable String state,
                @Nullable Integer workers,
                List<String> queue) {
            this(thread, step, where, word, state, workers, queue, null);
        }

        /** A step of a program, which has no pool to show. */
        public static Step of(String thread, String step, @Nullable String method, String where) {
            return new Step(thread, step, where, null, null, null, List.of(), method);
        }
    }
}
