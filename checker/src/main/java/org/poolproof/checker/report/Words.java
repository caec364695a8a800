package org.poolproof.checker.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Fault;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Shard;

/** The phrases and number formats that all forms of a report share. They are the same in every locale. */
public final class Words {
    /** What report files call the command, since they travel to other machines. */
    public static final String PROGRAM = "poolproof";

    private static final Pattern SAFE_IN_A_SHELL = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./#-]*");

    private Words() {}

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

    static String time(double seconds) {
        long whole = Math.round(seconds);
        if (seconds < 59.95) {
            return String.format(Locale.ROOT, "%.1f s", seconds);
        }
        return whole < 3600
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3600 + " h " + whole / 60 % 60 + " min";
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String counted(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** What {@link Check#count} counts, such as {@code 98,593 states}. */
    static String amount(Layer layer, long count) {
        return counted(
                count,
                switch (layer) {
                    case PROVE -> "obligation";
                    case EXPLORE -> "state";
                    case LINCHECK -> "invocation";
                    case STRESS -> "sample";
                });
    }

    /** The one sentence that leads a counterexample. */
    static String headline(Check check) {
        Trace trace = check.trace();
        String summary = trace == null ? check.name() : trace.summary();
        List<String> refuted = check.violated();
        if (refuted.isEmpty() || summary.startsWith(refuted.get(0))) {
            return summary;
        }
        return String.join(" and ", refuted) + (refuted.size() == 1 ? " is" : " are") + " violated: " + summary;
    }

    /** The run in a sentence or two, such as {@code 2 of 40 checks violated, 1 inconclusive.} */
    static String tally(Run run) {
        List<String> sentences = new ArrayList<>();
        if (!run.checks().isEmpty()) {
            long violated = run.count(Verdict.VIOLATED);
            long open = run.count(Verdict.INCONCLUSIVE);
            sentences.add(counted(run.checks().size(), "check") + ": "
                    + number(run.checks().size() - violated - open) + " passed" + more(violated, "violated")
                    + more(open, "inconclusive") + ".");
        }
        if (!run.faults().isEmpty()) {
            sentences.add(counted(run.faults().size(), "planted fault") + ": "
                    + number(run.count(Fault.Status.CAUGHT)) + " caught"
                    + more(run.count(Fault.Status.SURVIVED), "survived")
                    + more(run.count(Fault.Status.EQUIVALENT), "equivalent")
                    + more(run.count(Fault.Status.INCONCLUSIVE), "inconclusive") + ".");
        }
        if (!run.finished()) {
            sentences.add("The run has not finished.");
        }
        Part first = run.parts().get(0);
        if (run.parts().size() == 1 && !first.shard().equals(Shard.WHOLE)) {
            sentences.add("This is shard " + first.shard() + " alone.");
        }
        if (run.parts().stream().anyMatch(part -> !part.only().isEmpty())) {
            sentences.add("Only what --only selects was run.");
        }
        return String.join(" ", sentences);
    }

    private static String more(long count, String what) {
        return count == 0 ? "" : ", " + number(count) + " " + what;
    }

    /** A cell of the table of planted faults. */
    static String attempt(Fault.Attempt attempt) {
        return switch (attempt.status()) {
            case CAUGHT -> "caught in " + time(attempt.seconds());
            case NOT_RUN -> "-";
            default -> attempt.status().label();
        };
    }
}
