package org.poolproof.explorer.jdk;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/**
 * An {@code Instant} or a {@code Duration} that comes from the clock is kept as one number of nanoseconds, which the
 * explorer can compare. Its own two fields are unknown to the methods that are not here.
 */
final class JavaTimePatch {
    private static final long SECOND = 1_000_000_000;
    private static final long MILLISECOND = 1_000_000;

    /** In seconds. Within it, a sum of two does not overflow. */
    private static final long RANGE = Long.MAX_VALUE / SECOND / 2;

    private JavaTimePatch() {}

    @Real("java/time/Instant.$ofTheClock")
    private static native boolean isOfTheClock(Instant instant);

    @Real("java/time/Instant.$ofTheClock")
    private static native void setOfTheClock(Instant instant, boolean ofTheClock);

    @Real("java/time/Instant.$total")
    private static native long total(Instant instant);

    @Real("java/time/Instant.$total")
    private static native void setTotal(Instant instant, long nanos);

    @Real("java/time/Instant.<init>(JI)V")
    private static native void construct(Instant instant, long seconds, int nanos);

    @Real("java/time/Duration.$ofTheClock")
    private static native boolean isOfTheClock(Duration duration);

    @Real("java/time/Duration.$ofTheClock")
    private static native void setOfTheClock(Duration duration, boolean ofTheClock);

    @Real("java/time/Duration.$total")
    private static native long total(Duration duration);

    @Real("java/time/Duration.$total")
    private static native void setTotal(Duration duration, long nanos);

    @Real("java/time/Duration.<init>(JI)V")
    private static native void construct(Duration duration, long seconds, int nanos);

    static Instant now() {
        return instant(System.nanoTime());
    }

    private static Instant instant(long nanos) {
        Instant instant = Jvm.allocate(Instant.class);
        construct(instant, Jvm.blur(nanos), (int) Jvm.blur(nanos));
        setTotal(instant, nanos);
        setOfTheClock(instant, true);
        return instant;
    }

    static Duration duration(long nanos) {
        Duration duration = Jvm.allocate(Duration.class);
        construct(duration, Jvm.blur(nanos), (int) Jvm.blur(nanos));
        setTotal(duration, nanos);
        setOfTheClock(duration, true);
        return duration;
    }

    static Instant instantOfMillis(long millis) {
        return instant(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    static Duration durationOfMillis(long millis) {
        return duration(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    /** One that is far beyond any reading is the least or the largest long, unless it must be {@code exact}. */
    @SuppressWarnings({"JavaInstantGetSecondsGetNano", "JavaDurationGetSecondsGetNano"}) // Both parts are used.
    private static long nanos(Object time, boolean exact) {
        if (time instanceof Instant instant) {
            return isOfTheClock(instant) ? total(instant) : join(instant.getEpochSecond(), instant.getNano(), exact);
        }
        if (time instanceof Duration duration) {
            return isOfTheClock(duration) ? total(duration) : join(duration.getSeconds(), duration.getNano(), exact);
        }
        throw Vm.unsupported(
                "a reading of the clock that meets a " + time.getClass().getSimpleName());
    }

    private static long join(long seconds, long nanos, boolean exact) {
        if (-RANGE < seconds && seconds < RANGE) {
            return TimeUnit.SECONDS.toNanos(seconds) + nanos;
        }
        if (exact) {
            throw Vm.unsupported("arithmetic with the clock over more than a century");
        }
        return seconds < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    static long exactNanos(Object time) {
        return nanos(time, true);
    }

    static long millis(Object time) {
        return exactNanos(time) / MILLISECOND;
    }

    static long seconds(Object time) {
        long nanos = exactNanos(time);
        return time instanceof Instant || nanos >= 0 ? nanos / SECOND : (nanos + 1) / SECOND - 1;
    }

    static long convert(TimeUnit unit, Duration duration) {
        return unit.convert(exactNanos(duration), TimeUnit.NANOSECONDS);
    }

    static String text(Object time) {
        return Long.toString(Jvm.blur(exactNanos(time)));
    }

    static int compare(Object one, Object other) {
        return Long.compare(nanos(one, false), nanos(other, false));
    }

    static boolean same(Object one, @Nullable Object other) {
        return one.getClass().isInstance(other) && other != null && compare(one, other) == 0;
    }

    static boolean isNegative(Duration duration) {
        return exactNanos(duration) < 0;
    }

    static boolean isPositive(Duration duration) {
        return exactNanos(duration) > 0;
    }

    static boolean isZero(Duration duration) {
        return exactNanos(duration) == 0;
    }

    static Object shifted(Object time, long nanos) {
        long sum = exactNanos(time) + nanos;
        return time instanceof Instant ? instant(sum) : duration(sum);
    }

    static Object plusParts(Object time, long seconds, long nanos) {
        return shifted(time, join(seconds, nanos, true));
    }

    static Object plusSeconds(Object time, long seconds) {
        return plusParts(time, seconds, 0);
    }

    static Object plusMillis(Object time, long millis) {
        return Vm.isKnown(millis)
                ? plusParts(time, millis / 1000, millis % 1000 * MILLISECOND)
                : shifted(time, TimeUnit.MILLISECONDS.toNanos(millis));
    }

    static Object plus(Object time, Duration amount) {
        return shifted(time, exactNanos(amount));
    }

    static Object minus(Object time, Duration amount) {
        return shifted(time, -exactNanos(amount));
    }

    static Object addTo(Duration amount, Temporal time) {
        return plus(time, amount);
    }

    static Object subtractFrom(Duration amount, Temporal time) {
        return minus(time, amount);
    }

    static Duration between(Temporal start, Temporal end) {
        return duration(exactNanos(end) - exactNanos(start));
    }

    static long until(Instant start, Temporal end, TemporalUnit unit) {
        if (!(unit instanceof ChronoUnit) || !start.isSupported(unit)) {
            throw Vm.unsupported("a reading of the clock in " + unit);
        }
        // JDK 17 counts the ticks of milliseconds, and later ones the whole milliseconds.
        return unit == ChronoUnit.MILLIS && Jvm.release() < 21
                ? millis(end) - millis(start)
                : (exactNanos(end) - exactNanos(start)) / unit.getDuration().toNanos();
    }
}
