package org.poolproof.explorer.vm;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What is explored, and in what world.
 *
 * @param program the binary name of a subclass of {@code guest.Program}
 * @param given the values that it may ask for, each by its type
 * @param properties the system properties that are set, beside the JDK's own
 */
public record Subject(
        String program, List<?> given, Style style, Map<String, String> properties, int processors, Memory memory) {
    /** The memory model. */
    public enum Memory {
        JAVA,
        /** Java's; or sequential consistency, if what the races allow takes too many states. */
        JAVA_IF_SMALL,
        /** Sequential consistency. */
        SC,
        /** Java's, where a data race is itself a violation. */
        RACE_FREE;

        /** As the command spells it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The rules that differ between an ordinary program and a scenario. */
    public enum Style {
        /** All of it is explored, a thread that is often free to take a lock gets it, and traces stay out of the JDK. */
        PROGRAM,
        /** No thread runs until the set-up ends or waits, locks may starve a thread, and traces enter the JDK's executors. */
        SCENARIO
    }

    public boolean isProgram() {
        return style == Style.PROGRAM;
    }
}
