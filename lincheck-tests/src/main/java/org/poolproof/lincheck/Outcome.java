package org.poolproof.lincheck;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Property;

/**
 * How a check ended.
 *
 * @param invocations the schedules that were really run
 * @param violated the name of the broken promise
 * @param sentence what went wrong, or why the check is inconclusive; empty for a pass
 * @param story what led to a violation in a race
 * @param account Lincheck's own account of the failure
 */
public record Outcome(
        Kind kind,
        long invocations,
        @Nullable String violated,
        String sentence,
        List<Event> story,
        @Nullable String account) {

    /** The three verdicts, with a second way to be inconclusive. */
    public enum Kind {
        PASSED,
        VIOLATED,
        INCONCLUSIVE,
        /** Inconclusive, and threads may still be running, so that this JVM is unfit for another check. */
        STUCK
    }

    /** Something that a thread of a race did, as seen from outside the pool. */
    public record Event(String thread, String what) {}

    static Outcome passed(long invocations) {
        return new Outcome(Kind.PASSED, invocations, null, "", List.of(), null);
    }

    static Outcome violated(long invocations, Property promise, String sentence, List<Event> story, String account) {
        return new Outcome(Kind.VIOLATED, invocations, promise.label(), sentence, story, account);
    }

    public static Outcome inconclusive(long invocations, String reason) {
        return new Outcome(Kind.INCONCLUSIVE, invocations, null, reason, List.of(), null);
    }

    static Outcome stuck(long invocations, String reason, String account) {
        return new Outcome(Kind.STUCK, invocations, null, reason, List.of(), account);
    }
}
