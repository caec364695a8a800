package org.poolproof.checks.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How all reports write numbers, times, commands and the text of others. It is the same in every locale. */
public final class Formats {
    private static final Pattern SAFE_IN_A_SHELL = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./#-]*");

    private Formats() {}

    /** {@code words} as a line that a POSIX shell splits into the same words. */
    public static String shell(List<String> words) {
        return words.stream()
                .map(word -> SAFE_IN_A_SHELL.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    /** {@code text} without the characters that would drive a terminal, or that XML cannot hold. */
    public static String printable(String text) {
        StringBuilder clean = new StringBuilder(text.length());
        text.replace("\r\n", "\n").codePoints().forEach(c -> {
            boolean unfit = (Character.isISOControl(c) && c != '\n' && c != '\t')
                    || Character.getType(c) == Character.SURROGATE
                    || c == 0xFFFE
                    || c == 0xFFFF;
            clean.appendCodePoint(unfit ? 0xFFFD : c);
        });
        return clean.toString();
    }

    public static String time(double seconds) {
        long whole = Math.round(seconds);
        if (seconds < 59.95) {
            return String.format(Locale.ROOT, "%.1f s", seconds);
        }
        return whole < 3600
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3600 + " h " + whole / 60 % 60 + " min";
    }

    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static String counted(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
