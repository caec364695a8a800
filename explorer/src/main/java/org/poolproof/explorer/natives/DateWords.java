package org.poolproof.explorer.natives;

import java.text.DateFormatSymbols;
import java.util.Calendar;
import java.util.Locale;
import java.util.stream.Stream;
import org.poolproof.explorer.vm.Native.Call;

/** Asks the running JDK how a locale writes dates. */
final class DateWords {
    private DateWords() {}

    static Object of(Call call) {
        Locale locale = new Locale.Builder()
                .setLanguage(call.text(0))
                .setRegion(call.text(1))
                .build();
        String[] words = listOf(locale, call.text(2));
        return call.run()
                .heap()
                .arrayOf(
                        "[Ljava/lang/String;",
                        Stream.of(words).map(call.run().constants()::string).toList());
    }

    private static String[] listOf(Locale locale, String kind) {
        DateFormatSymbols symbols = DateFormatSymbols.getInstance(locale);
        Calendar calendar = Calendar.getInstance(locale);
        return switch (kind) {
            case "eras" -> symbols.getEras();
            case "months" -> symbols.getMonths();
            case "short months" -> symbols.getShortMonths();
            case "days" -> symbols.getWeekdays();
            case "short days" -> symbols.getShortWeekdays();
            case "halves of the day" -> symbols.getAmPmStrings();
            case "pattern letters" -> new String[] {symbols.getLocalPatternChars()};
            case "week" -> new String[] {"" + calendar.getFirstDayOfWeek(), "" + calendar.getMinimalDaysInFirstWeek()};
            default -> throw new IllegalArgumentException(kind);
        };
    }
}
