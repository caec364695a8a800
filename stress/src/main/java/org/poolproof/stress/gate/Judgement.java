package org.poolproof.stress.gate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The gate's word on one race.
 *
 * @param reason what went wrong, or what is missing; empty for a pass
 * @param violated the invariants that were refuted
 * @param outcomes what was seen, then the ordinary outcomes that were not
 * @param stacks where the threads stood, if a JVM was ended because it hung
 */
public record Judgement(
        Kind kind,
        String reason,
        List<String> violated,
        long samples,
        List<Row> outcomes,
        @Nullable String stacks) {

    /** Only the first is a pass. */
    public enum Kind {
        PASSED,
        VIOLATED,
        /** Nothing wrong was seen, but too little was. More time may help. */
        THIN,
        /** The race did not run, or did not finish. */
        BROKEN
    }

    /** One outcome, and how often it was seen. */
    public record Row(String id, boolean allowed, long count, String description) {}
}
