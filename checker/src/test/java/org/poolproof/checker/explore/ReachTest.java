package org.poolproof.checker.explore;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.run.RunOptions;

class ReachTest {
    @TempDir
    Path dir;

    @Test
    void aScenarioReachesOnlyWhatItRunsItself() {
        Reach pool = of("blocked submitters (a shutdown)");
        Reach queue = of("calls on the default queue (two removals)");

        assertTrue(pool.check().verdict().passed() && queue.check().verdict().passed());
        assertTrue(reaches(pool, "WaitingRoom.java") && reaches(queue, "Slots.java"));
        assertFalse(reaches(queue, "WaitingRoom.java"));
        assertFalse(queue.mayDependOn("Slots.java:1"));
    }

    @Test
    void aScenarioThatTheBudgetCutsShortMayDependOnAnyLine() {
        Reach cut = of("blocked submitters (a shutdown)", Duration.ZERO);

        assertFalse(cut.check().verdict().passed());
        assertTrue(cut.mayDependOn("Slots.java:1"));
    }

    private Reach of(String name) {
        return of(name, Duration.ofMinutes(1));
    }

    private Reach of(String name, Duration left) {
        ScenarioCheck planned = OwnPrograms.all().stream()
                .filter(check -> check.name.equals(name))
                .findAny()
                .orElseThrow();
        return Reach.of(planned, RunOptions.quick(dir), left);
    }

    private static boolean reaches(Reach scenario, String file) {
        return scenario.lines().stream().anyMatch(line -> line.startsWith(file + ":"));
    }
}
