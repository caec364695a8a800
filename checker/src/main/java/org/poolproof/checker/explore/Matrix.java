package org.poolproof.checker.explore;

import java.util.List;
import org.poolproof.checker.explore.Scenario.Shutdown;
import org.poolproof.checker.run.PoolSpec;

/** The scenarios that {@code explore} runs when it is given none, smallest first. */
final class Matrix {
    private Matrix() {}

    static List<Job> quick(PoolSpec pool) {
        return List.of(
                Job.of(Scenario.builder().submitters(1).shutdown(Shutdown.NOW).build(), pool),
                Job.of(Scenario.builder().core(0).shutdown(Shutdown.NONE).build(), pool),
                Job.of(Scenario.builder().max(1).build(), pool));
    }

    static String describeQuick(PoolSpec pool) {
        return "This was the quick matrix for " + pool.label() + ".";
    }

    static List<Job> deeper(PoolSpec pool) {
        return List.of(Job.of(Scenario.builder().build(), pool));
    }
}
