package org.poolproof.benchmarks.bugs;

import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;

/** The two tools, each called as a test would call it. Each prints its own report. */
enum Tool {
    EXPLORER {
        @Override
        Answer judge(Explorer.Body program, int schedules) {
            Result result = Explorer.of(program).run();
            System.out.println(result);
            return switch (result.verdict()) {
                case VIOLATED -> Answer.REFUTED;
                case EXHAUSTED -> Answer.PASSED;
                case INCONCLUSIVE -> Answer.INCONCLUSIVE;
            };
        }
    },
    LINCHECK {
        @Override
        Answer judge(Explorer.Body program, int schedules) {
            try {
                Lincheck.runConcurrentTest(schedules, () -> {
                    try {
                        program.run();
                    } catch (Exception e) {
                        throw new IllegalStateException(e);
                    }
                });
                return Answer.PASSED;
            } catch (LincheckAssertionError e) {
                System.out.println(e.getMessage());
                return Answer.REFUTED;
            }
        }
    };

    /** The explorer takes every schedule, and Lincheck at most {@code schedules}. */
    abstract Answer judge(Explorer.Body program, int schedules);
}
