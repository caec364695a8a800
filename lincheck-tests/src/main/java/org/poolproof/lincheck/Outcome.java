package org.poolproof.lincheck;

import org.jspecify.annotations.Nullable;

/**
 * How a check ended.
 *
 * @param invocations the schedules that were really run
 * @param violated the name of the broken promise
 * @param sentence what went wrong, or why the check is inconclusive; empty for a pass
 * @param account Lincheck's own account of the failure
 */
public record Outcome(
        Kind kind,
        long invocations,
        @Nullable String violated,
        String sentence,
        @Nullable String account) {

    /** The three verdicts, with a second way to be inconclusive. */
    public enum Kind {
        PASSED,
        VIOLATED,
        INCONCLUSIVE,
        /** Inconclusive, and threads may still be running, so that this JVM is unfit for another check. */
        STUCK
    }

    static Outcome passed(long invocations) {
        return new Outcome(Kind.PASSED, invocations, null, "", null);
    }

    static Outcome violated(long invocations, Promise promise, String sentence, String account) {
        return new Outcome(Kind.VIOLATED, invocations, promise.label(), sentence, account);
    }

    public static Outcome inconclusive(long invocations, String reason) {
        return new Outcome(Kind.INCONCLUSIVE, invocations, null, reason, null);
    }
}
