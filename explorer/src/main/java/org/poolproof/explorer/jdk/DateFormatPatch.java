package org.poolproof.explorer.jdk;

import java.text.DateFormatSymbols;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** What a {@code SimpleDateFormat} and its calendar would load from the JDK's files. All the rest is their own code. */
final class DateFormatPatch {
    private static final long START_OF_1950 = -631_152_000_000L;

    private DateFormatPatch() {}

    /** This constructor does not read the clock. */
    @Real("java/util/GregorianCalendar.<init>(Ljava/util/TimeZone;Ljava/util/Locale;Z)V")
    private static native void construct(GregorianCalendar calendar, TimeZone zone, Locale locale, boolean unused);

    @Real("java/text/DateFormatSymbols.locale")
    private static native void setLocale(DateFormatSymbols symbols, Locale locale);

    public static TimeZone setDefaultZone() {
        String name = System.getProperty("user.timezone", "UTC");
        Vm.note("The default time zone was %s.", name);
        return getTimeZone(name, false);
    }

    public static TimeZone getTimeZone(String name, boolean orGmt) {
        if (!name.equals("UTC") && !name.equals("GMT")) {
            throw Vm.unsupported("the time zone " + name);
        }
        return new SimpleTimeZone(0, name);
    }

    public static void initializeCalendar(SimpleDateFormat format, Locale locale) {
        GregorianCalendar calendar = Jvm.allocate(GregorianCalendar.class);
        construct(calendar, TimeZone.getDefault(), locale, true);
        format.setCalendar(calendar);
    }

    @SuppressWarnings("JavaUtilDate")
    public static void initializeDefaultCentury(SimpleDateFormat format) {
        Vm.note("A date format took a year of two digits to be from 1950 to 2049.");
        format.set2DigitYearStart(new Date(START_OF_1950));
    }

    public static void setWeekCountData(Calendar calendar, Locale locale) {
        String[] week = words(locale, "week");
        calendar.setFirstDayOfWeek(Integer.parseInt(week[0]));
        calendar.setMinimalDaysInFirstWeek(Integer.parseInt(week[1]));
    }

    public static NumberFormat getIntegerInstance(Locale locale) {
        DecimalFormat format = new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(locale));
        format.setParseIntegerOnly(true);
        return format;
    }

    public static DateFormatSymbols getInstanceRef(Locale locale) {
        return new DateFormatSymbols(locale);
    }

    public static void initializeData(DateFormatSymbols symbols, Locale locale) {
        setLocale(symbols, locale);
        symbols.setEras(words(locale, "eras"));
        symbols.setMonths(words(locale, "months"));
        symbols.setShortMonths(words(locale, "short months"));
        symbols.setWeekdays(words(locale, "days"));
        symbols.setShortWeekdays(words(locale, "short days"));
        symbols.setAmPmStrings(words(locale, "halves of the day"));
        symbols.setLocalPatternChars(words(locale, "pattern letters")[0]);
    }

    private static String[] words(Locale locale, String kind) {
        DecimalFormatSymbolsPatch.requireEnglish(locale, "dates");
        return Jvm.dateWords(locale.getLanguage(), locale.getCountry(), kind);
    }
}
