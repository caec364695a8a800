package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.race;

import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.Supplier;

/** A {@code SimpleDateFormat} runs its own code, with its well-known races. */
@SuppressWarnings("JavaUtilDate")
public final class DateFormats {
    private static final long A_DAY_IN_2001 = 1_000_000_000_000L;

    private DateFormats() {}

    @Expect(value = "Sun 09 September 2001 01:46:40.000 AM +0000 week 37", note = "time zone was UTC")
    public static void formats() {
        outcome(new SimpleDateFormat("EEE dd MMMM yyyy hh:mm:ss.SSS a Z 'week' w").format(new Date(A_DAY_IN_2001)));
    }

    @Expect(value = "" + A_DAY_IN_2001, note = "from 1950 to 2049")
    public static void parses() throws Exception {
        SimpleDateFormat format = new SimpleDateFormat("yy-MMM-dd HH:mm:ss", Locale.ROOT);
        format.setTimeZone(TimeZone.getTimeZone("GMT"));
        outcome(format.parse("01-Sep-09 01:46:40").getTime());
    }

    @Expect(violated = "AssertionError")
    public static void sharedFormatMixesTwoDates() throws Exception {
        SimpleDateFormat shared = new SimpleDateFormat("ss");
        formatTwoDates(() -> shared);
    }

    @Expect
    public static void formatForEachThreadIsSafe() throws Exception {
        formatTwoDates(ThreadLocal.withInitial(() -> new SimpleDateFormat("ss"))::get);
    }

    private static void formatTwoDates(Supplier<SimpleDateFormat> format) throws Exception {
        race(() -> require("01", format.get(), 1000), () -> require("02", format.get(), 2000));
    }

    private static void require(String expected, SimpleDateFormat format, long millis) {
        if (!format.format(new Date(millis)).equals(expected)) {
            throw new AssertionError();
        }
    }

    @Expect(inconclusive = "the time zone Asia/Tokyo")
    public static void otherZonesAreUnknown() {
        outcome(TimeZone.getTimeZone("Asia/Tokyo").getRawOffset());
    }

    @Expect(inconclusive = "dates in the locale de")
    public static void otherLocalesAreUnknown() {
        outcome(new SimpleDateFormat("MMMM", Locale.GERMAN).format(new Date(0)));
    }
}
