package org.poolproof.benchmarks.bugs;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A user's green test suite: 100 checks of small, right programs in one JVM, by the tool that the argument names. */
public final class SmallPrograms {
    private static final int CHECKS = 100;
    private static final int SCHEDULES = 1_000;

    /** Lincheck takes minutes on these twins. */
    private static final Set<String> LEFT_OUT = Set.of("aba-stack", "timed-hand-off", "livelock");

    private SmallPrograms() {}

    /** Exits with 1 unless every check passes. */
    public static void main(String[] args) {
        Tool tool = Tool.valueOf(args[0].toUpperCase(Locale.ROOT));
        List<Classic> classics = Classic.all().stream()
                .filter(classic -> !LEFT_OUT.contains(classic.name()))
                .toList();
        for (int check = 0; check < CHECKS; check++) {
            if (tool.judge(classics.get(check % classics.size()).fixed(), SCHEDULES) != Answer.PASSED) {
                System.exit(1);
            }
        }
        System.exit(0);
    }
}
