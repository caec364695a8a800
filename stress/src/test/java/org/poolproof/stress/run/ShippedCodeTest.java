package org.poolproof.stress.run;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.stress.gate.Judgement;
import org.poolproof.stress.gate.Judgement.Kind;
import org.poolproof.stress.gate.RaceInfo;
import org.poolproof.stress.rig.Subject;

/**
 * Runs the races on the shipped code, through the gate. {@code -Dstress.only=TEXT} selects races by name, and {@code
 * -Dstress.seconds=N} sets the time for all of them.
 */
class ShippedCodeTest {
    private static final String ONLY = System.getProperty("stress.only", "").toLowerCase(Locale.ROOT);
    private static final Duration BUDGET = Duration.ofSeconds(Long.getLong("stress.seconds", 60));

    private static final boolean STRICT =
            Boolean.getBoolean("stress.strict") || !ONLY.isEmpty() || System.getProperty("stress.seconds") != null;

    /** In the default run, a race for which a loaded machine had too little time twice is skipped, with the reason. */
    @TestFactory
    @Timeout(value = 1, unit = DAYS)
    Stream<DynamicTest> noRaceShowsAForbiddenOutcome(@TempDir Path folder) throws InterruptedException {
        List<RaceInfo> races = RaceCatalogue.ALL.stream()
                .filter(race -> ONLY.isEmpty()
                        ? !race.isWide()
                        : race.name().toLowerCase(Locale.ROOT).contains(ONLY))
                .toList();
        assertFalse(races.isEmpty(), "no race matches " + ONLY);
        List<Report> reports = new ArrayList<>();
        new RaceScheduler(new PlainLauncher(folder), Subject.POOLPROOF).run(races, BUDGET, reports::add);
        List<RaceInfo> starved = reports.stream()
                .filter(ShippedCodeTest::isStarved)
                .map(Report::race)
                .toList();
        reports.removeIf(ShippedCodeTest::isStarved);
        new RaceScheduler(new PlainLauncher(folder), Subject.POOLPROOF)
                .run(starved, Duration.ofSeconds(6L * starved.size()), reports::add);
        assertTrue(
                reports.stream().anyMatch(report -> report.judgement().samples() > 0),
                () -> reports.get(0).toString());
        return reports.stream()
                .map(report -> DynamicTest.dynamicTest(report.race().name(), () -> check(report)));
    }

    private static void check(Report report) {
        Judgement judgement = report.judgement();
        String reason = report.race().name() + ": " + judgement.reason();
        assumeTrue(STRICT || !isStarved(report), reason);
        assertEquals(Kind.PASSED, judgement.kind(), () -> reason + "\n" + judgement);
    }

    private static boolean isStarved(Report report) {
        Judgement judgement = report.judgement();
        return judgement.kind() == Kind.THIN
                || report.jits().isEmpty()
                || judgement.reason().endsWith(PlainLauncher.OUT_OF_TIME);
    }
}
