package org.poolproof.checks.child;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * How a child JVM ended.
 *
 * @param status its exit status; -1 if we ended it
 * @param lastLines the end of its output
 */
public record ChildExit(Ending ending, int status, double seconds, Path log, List<String> lastLines) {

    /** Who ended the child, and why. */
    public enum Ending {
        /** It ended by itself, or by a signal from someone else. */
        EXITED,
        TIMED_OUT,
        SILENT,
        STOPPED
    }

    /** One line that serves as the reason of an inconclusive check. */
    public String describe() {
        String after = String.format(Locale.ROOT, " after %.0f s", seconds);
        String what = switch (ending) {
            case EXITED -> "exited with status " + status + after + lastWords();
            case TIMED_OUT -> "passed its time limit and was ended" + after;
            case SILENT -> "stopped answering and was ended" + after;
            case STOPPED -> "was stopped" + after;
        };
        return "the child JVM " + what + "; its output is in " + log;
    }

    /** The last line that is no stack frame, which for an uncaught exception is its root cause. */
    private String lastWords() {
        return lastLines.stream()
                .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                .reduce((earlier, later) -> later)
                .map(line -> " (" + (line.length() > 200 ? line.substring(0, 200) + "..." : line) + ")")
                .orElse("");
    }
}
