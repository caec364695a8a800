package org.poolproof.checks.run;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of {@code --budget}. */
public final class Budget {
    private static final Pattern TERM = Pattern.compile("\\G\\s*(\\d+(?:\\.\\d+)?)\\s*(h|min|m|s)");
    private static final Duration LONGEST = Duration.ofDays(30);

    private Budget() {}

    /** Reads {@code 90s}, {@code 10m}, {@code 2h}, {@code 1.5h} or {@code 1h30m}, to the nearest second. */
    public static Duration parse(String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        Matcher term = TERM.matcher(lower);
        double seconds = 0;
        int read = 0;
        while (term.find()) {
            seconds += Double.parseDouble(term.group(1))
                    * switch (term.group(2)) {
                        case "h" -> 3600;
                        case "s" -> 1;
                        default -> 60;
                    };
            read = term.end();
        }
        if (read == 0 || read < lower.length()) {
            throw new UsageException("--budget takes a time with its unit, such as 90s, 10m or 2h, not '" + text + "'");
        }
        if (seconds < 1 || seconds > LONGEST.toSeconds()) {
            throw new UsageException("--budget must be from 1s to " + format(LONGEST) + ", not '" + text + "'");
        }
        return Duration.ofSeconds(Math.round(seconds));
    }

    /** {@code budget} as {@link #parse} reads it, rounded up to a second. */
    public static String format(Duration budget) {
        long seconds = budget.plusNanos(999_999_999).toSeconds();
        if (seconds % 3600 == 0) {
            return seconds / 3600 + "h";
        }
        return seconds % 60 == 0 ? seconds / 60 + "m" : seconds + "s";
    }
}
