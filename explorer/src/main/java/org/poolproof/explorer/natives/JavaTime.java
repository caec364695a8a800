package org.poolproof.explorer.natives;

import static java.util.Map.entry;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Strings;

/** Sends each call that has an {@code Instant} or a {@code Duration} of the clock's to {@code jdk.JavaTimePatch}. */
final class JavaTime {
    private static final String PATCH = "JavaTimePatch";
    private static final String DATE = "the local date or time";
    private static final String LOCAL = "java/time/(LocalDate|LocalTime|(Local|Offset|Zoned)DateTime)";

    /** By the method's class, name and first parameter. */
    private static final Map<String, String> PATCHED = Map.ofEntries(
            entry("Instant.compareTo(Ljava/time", "compare"),
            entry("Instant.equals(Ljava/lang", "same"),
            entry("Instant.getEpochSecond()", "seconds"),
            entry("Instant.ofEpochMilli(J)", "instantOfMillis"),
            entry("Instant.plus(JJ)", "plusParts"),
            entry("Instant.plusMillis(J)", "plusMillis"),
            entry("Instant.plusNanos(J)", "shifted"),
            entry("Instant.plusSeconds(J)", "plusSeconds"),
            entry("Instant.toEpochMilli()", "millis"),
            entry("Instant.toString()", "text"),
            entry("Instant.until(Ljava/time/temporal", "until"),
            entry("Duration.addTo(", "addTo"),
            entry("Duration.between(", "between"),
            entry("Duration.compareTo(Ljava/time", "compare"),
            entry("Duration.equals(Ljava/lang", "same"),
            entry("Duration.getSeconds()", "seconds"),
            entry("Duration.isNegative()", "isNegative"),
            entry("Duration.isPositive()", "isPositive"),
            entry("Duration.isZero()", "isZero"),
            entry("Duration.minus(Ljava/time/Duration", "minus"),
            entry("Duration.ofMillis(J)", "durationOfMillis"),
            entry("Duration.ofNanos(J)", "duration"),
            entry("Duration.plus(JJ)", "plusParts"),
            entry("Duration.plus(Ljava/time/Duration", "plus"),
            entry("Duration.plusMillis(J)", "plusMillis"),
            entry("Duration.plusNanos(J)", "shifted"),
            entry("Duration.subtractFrom(", "subtractFrom"),
            entry("Duration.toMillis()", "millis"),
            entry("Duration.toNanos()", "exactNanos"),
            entry("Duration.toSeconds()", "seconds"),
            entry("Duration.toString()", "text"),
            entry("TimeUnit.convert(Ljava/time", "convert"));

    private JavaTime() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (name.equals("java/time/Clock.currentInstant")) {
            return call -> Natives.instead(call, PATCH, "now");
        }
        if (name.equals("java/util/Date.toString")) {
            return call -> Strings.unknown(call.run(), Unknown.outside(DATE, false));
        }
        if (name.matches(LOCAL + "\\.(toString|format)")) {
            return JavaTime::text;
        }
        if (name.matches(LOCAL + "\\.now") && method.descriptor().startsWith("()")) {
            return JavaTime::unknownDate;
        }
        if (!name.startsWith("java/time/") && !name.equals("java/util/concurrent/TimeUnit.convert")) {
            return null;
        }
        String signature = method.owner().simpleName() + "." + method.signature();
        return PATCHED.entrySet().stream()
                .filter(patched -> signature.startsWith(patched.getKey()))
                .<Native>map(patched ->
                        call -> call.arguments().stream().anyMatch(value -> isOfTheClock(call.run(), value))
                                ? Natives.instead(
                                        call,
                                        PATCH,
                                        patched.getValue(),
                                        call.arguments().toArray())
                                : Native.DECLINED)
                .findFirst()
                .orElse(null);
    }

    /** There is no time zone, so a local time is only good for a log. */
    private static Object unknownDate(Native.Call call) {
        HeapObject date = call.run().heap().allocate(call.method().owner());
        for (GuestField field : call.method().owner().instanceFields()) {
            call.run().memory().write(date, HeapObject.slotOf(field), Unknown.outside(DATE, false));
        }
        return date;
    }

    private static Object text(Native.Call call) {
        Object part = call.run().memory().read(call.object(0), HeapObject.FIRST);
        return Values.isKnown(part) ? Native.DECLINED : Strings.unknown(call.run(), part);
    }

    private static boolean isOfTheClock(Execution run, Object value) {
        if (!(value instanceof HeapObject object)) {
            return !Values.isKnown(value);
        }
        String type = run.heap().typeOf(object).name();
        return (type.equals("java/time/Instant") || type.equals("java/time/Duration"))
                && Values.asInt(run.readField(object, type, "$ofTheClock")) != 0;
    }
}
