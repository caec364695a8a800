package org.poolproof.checker.explore;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.poolproof.checks.result.Invariant;
import org.poolproof.explorer.guest.Program;

/** A scenario that no options describe, written as its program's settings: {@code name=N}, or {@code name} for 1. */
record Script(String text, Map<String, Object> settings) {
    static Script of(String text) {
        Map<String, Object> settings = new HashMap<>();
        Pattern.compile(" ").splitAsStream(text).forEach(word -> {
            int equals = word.indexOf('=');
            settings.put(
                    equals < 0 ? word : word.substring(0, equals),
                    equals < 0 ? 1 : numberOf(word.substring(equals + 1)));
        });
        return new Script(text, settings);
    }

    private static int numberOf(String value) {
        return value.equals("unbounded") ? Scenario.UNBOUNDED : Integer.parseInt(value);
    }

    /** With one more setting, which its name need not show. */
    Script with(String name) {
        Map<String, Object> more = new HashMap<>(settings);
        more.put(name, 1);
        return new Script(text, more);
    }

    Job job(String kind, Class<? extends Program> program, Set<Invariant> invariants, String... notes) {
        String name = kind + " (" + text + ")";
        return new Job(name, program, settings, invariants, false, List.of("--only", name), List.of(notes));
    }

    /** The job of a program that drives a pool. Only a shutdown puts some of the invariants to the test. */
    Job poolJob(String kind, Class<? extends Program> program, String note) {
        Set<Invariant> invariants = EnumSet.complementOf(EnumSet.of(Invariant.WORD_LAYOUT));
        if (!text.contains("shutdown") && !text.contains("thenShutdown")) {
            invariants.removeAll(Set.of(Invariant.CLOSED_AFTER_SHUTDOWN, Invariant.TERMINATED_ONCE));
        }
        if (settings.containsKey("growFirst") || settings.containsKey("blockingSubmit")) {
            // A pool from the builder has no hook.
            invariants.remove(Invariant.TERMINATED_ONCE);
        }
        return job(kind, program, invariants, note);
    }
}
