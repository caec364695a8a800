package org.poolproof.explorer.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.schedule.Schedule.Verb;
import org.poolproof.explorer.value.Zone;

/**
 * Fits a counterexample to a clock that nobody can set. Where the trace has time pass, real time does. A time limit is
 * changed if no code looks at the clock afterwards, so that a long wait is short, and a short one outlasts a hold.
 */
final class Timing {

    private static final long LONGEST_WAIT = TimeUnit.MINUTES.toNanos(2);
    private static final long SHORT_DEADLINE = TimeUnit.SECONDS.toNanos(10);

    /** For a clock that counts whole milliseconds. */
    private static final long MARGIN_MILLIS = 2;

    /** So much time has to pass before the reading at {@code point}. */
    private record Delay(
            Track track, int point, long nanos, @Nullable TimedCall within) {}

    private record Reading(long time, long waited) {}

    private final List<TimedCall> changeable = new ArrayList<>();
    private final List<Delay> delays = new ArrayList<>();
    private final Map<Follower, Reading> readings = new HashMap<>();
    private long waited;
    private boolean needsHaste;
    private @Nullable String obstacle;

    void add(TimedCall call) {
        changeable.add(call);
    }

    boolean isChanged(@Nullable TimedCall call) {
        return changeable.contains(call);
    }

    /** A comparison of times, whose later reading was taken at {@code reading}. */
    void compared(Zone before, Zone after, Track track, int reading, @Nullable TimedCall within) {
        long passed = 0;
        for (int one = Zone.PRESENT + 1; one < before.size(); one++) {
            if (before.isBounded(one, Zone.PRESENT)) {
                passed = Math.max(passed, before.most(one, Zone.PRESENT) - after.most(one, Zone.PRESENT));
            }
            for (int other = Zone.PRESENT + 1; other < before.size(); other++) {
                needsHaste |= after.most(one, other) < before.most(one, other)
                        && after.most(one, other) + after.most(other, one) < SHORT_DEADLINE;
            }
        }
        if (passed > 0 && reading >= 0) {
            delays.add(new Delay(track, reading, passed, within));
        }
        if (within == null) {
            changeable.clear();
        } else {
            within.lingers = true;
            within.expires |= passed > 0;
        }
    }

    /** A wait has expired. */
    void elapses(long nanos) {
        waited += nanos;
    }

    /** A driver's own clock has given {@code time}. What no wait accounts for since the thread last read it has to pass. */
    void readsOwnClock(Follower reader, long time) {
        Reading before = Objects.requireNonNullElse(readings.put(reader, new Reading(time, waited)), new Reading(0, 0));
        long missing = time - before.time() - (waited - before.waited());
        if (missing > 0) {
            delays.add(new Delay(reader.track, reader.reading, missing, null));
        }
        changeable.clear();
        needsHaste = true;
    }

    /** Puts the changes and the delays on the tracks, once the whole counterexample is known. */
    void finish() {
        changeable.forEach(TimedCall::change);
        for (Delay delay : delays) {
            boolean shortened = isChanged(delay.within());
            if (!shortened) {
                passes(delay.nanos());
            }
            delay.track()
                    .onLeaving(
                            delay.point(),
                            Verb.LET_TIME_PASS,
                            shortened ? 0 : TimeUnit.NANOSECONDS.toMillis(delay.nanos()) + MARGIN_MILLIS);
        }
    }

    /** So much real time has to pass. */
    void passes(long nanos) {
        if (nanos > LONGEST_WAIT) {
            obstacle = "it needs " + TimeUnit.NANOSECONDS.toSeconds(nanos)
                    + " seconds to pass, and a debugger cannot move the clock";
        }
    }

    boolean needsHaste() {
        return needsHaste;
    }

    @Nullable
    String obstacle() {
        return obstacle;
    }
}
