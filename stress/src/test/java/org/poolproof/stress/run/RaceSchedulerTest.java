package org.poolproof.stress.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.link.BinaryLinkClient;
import org.poolproof.checks.child.ChildExit;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.text.CheckText;
import org.poolproof.stress.pool.ExecuteAgainstShutdown;
import org.poolproof.stress.pool.ExecuteAgainstShutdownNow;
import org.poolproof.stress.rig.StartLine;
import org.poolproof.stress.rig.Watchdog;
import org.poolproof.stress.run.Fork.Launcher;
import org.poolproof.stress.wide.TwoSubmittersAgainstShutdown;

/** Runs on a clock of their own, with a stand-in for the forked JVM that speaks jcstress's protocol. */
class RaceSchedulerTest {
    private static final RaceInfo FIRST = new RaceInfo(ExecuteAgainstShutdown.class);
    private static final RaceInfo SECOND = new RaceInfo(ExecuteAgainstShutdownNow.class);

    private record Command(String name, List<String> jvmOptions) {}

    private final List<Command> commands = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();
    private Duration startUp = Duration.ofMillis(500);
    private Duration clock = Duration.ZERO;
    private boolean failFast;

    @Test
    void raceWithMoreActorsThanProcessorsIsNotRunAndIsNoPass() throws InterruptedException {
        run(List.of(new RaceInfo(TwoSubmittersAgainstShutdown.class)), null, showing("ran, ran", "rejected, rejected"));
        assertEquals(List.of(), commands);
        assertReported(0, Verdict.INCONCLUSIVE, "3 actors need a processor each, and this machine has 2");
    }

    @Test
    void jvmThatExitsWithStatusZeroAndNoResultIsNoPass() throws InterruptedException {
        run(List.of(FIRST), null, (race, options, arguments, limit) -> exit(0, ""));
        assertReported(0, Verdict.INCONCLUSIVE, "no result");
    }

    @Test
    void jvmThatWasEndedAfterAHangStillNamesTheOutcome() throws InterruptedException {
        run(
                List.of(FIRST),
                null,
                (race, options, arguments, limit) -> exit(Watchdog.STUCK, Watchdog.HUNG + "task stranded"));
        assertReported(0, Verdict.VIOLATED, "no worker comes");
        assertEquals(List.of("never-stranded"), checks.get(0).violated());
    }

    @Test
    void raceThatLacksASideGetsOneSecondRunAfterTheOthers() throws InterruptedException {
        Launcher oneSided = showing("ran");
        Launcher sound = showing("ran", "rejected");
        run(
                List.of(FIRST, SECOND),
                null,
                (race, options, arguments, limit) ->
                        (commands.isEmpty() ? oneSided : sound).launch(race, options, arguments, limit));
        assertEquals(
                List.of(FIRST.name(), SECOND.name(), FIRST.name()),
                commands.stream().map(Command::name).toList());
        assertEquals(
                List.of(SECOND.name(), FIRST.name()),
                checks.stream().map(Check::name).toList());
        assertReported(1, Verdict.SAMPLED, "2 JVMs");
    }

    @Test
    void raceThatStillLacksASideIsNoPass() throws InterruptedException {
        run(List.of(FIRST), null, showing("ran"));
        assertEquals(2, commands.size());
        assertReported(0, Verdict.INCONCLUSIVE, "never showed");
    }

    @Test
    void racesForWhichNoTimeIsLeftAreReportedAsNotRun() throws InterruptedException {
        startUp = Duration.ofSeconds(3);
        run(List.of(FIRST, SECOND), Duration.ofSeconds(2), showing("ran", "rejected"));
        assertReported(1, Verdict.INCONCLUSIVE, "the time ran out");
        assertTrue(checks.get(1).outOfTime());
    }

    @Test
    void slowMachineShortensTheRunsAndStillReachesEveryRace() throws InterruptedException {
        startUp = Duration.ofMillis(1100);
        run(Collections.nCopies(36, FIRST), null, showing("ran", "rejected"));
        assertEquals(36, commands.size());
        assertTrue(clock.toSeconds() < 62, clock.toString());
    }

    @Test
    void longBudgetIsSpentOnEveryJitConfigurationAndNotOverrun() throws InterruptedException {
        run(List.of(FIRST, SECOND), Duration.ofMinutes(10), showing("ran", "rejected"));
        for (Check check : checks) {
            Stream.of(Jit.values())
                    .forEach(jit -> assertTrue(check.notes().get(1).contains(jit.label())));
        }
        assertTrue(commands.get(1).jvmOptions().contains("-XX:+StressGCM"));
        assertTrue(clock.toSeconds() > 580 && clock.toSeconds() <= 600, clock.toString());
    }

    @Test
    void violationEndsItsRaceAndMayEndTheRest() throws InterruptedException {
        failFast = true;
        run(List.of(FIRST, SECOND), Duration.ofMinutes(10), showing("ran", "task lost"));
        assertEquals(1, commands.size());
        assertReported(0, Verdict.VIOLATED, "no fate");
    }

    private void run(List<RaceInfo> races, Duration budget, Launcher launcher) throws InterruptedException {
        RunOptions options = new RunOptions(List.of(), budget, List.of(), Shard.WHOLE, failFast, Path.of("unused"));
        new RaceScheduler(PoolSpec.POOLPROOF, options, checks::add, launcher, 2, () -> clock.toNanos()).run(races);
    }

    /** A JVM that takes the time that it is told to, and sees each outcome a thousand times. */
    private Launcher showing(String... outcomes) {
        return (race, options, arguments, limit) -> {
            commands.add(new Command(race.name(), options));
            try {
                BinaryLinkClient link = new BinaryLinkClient(arguments.get(1), Integer.parseInt(arguments.get(2)));
                clock = clock.plus(startUp).plusMillis(link.jobRequest(0).time);
                TestResult result = new TestResult(Status.NORMAL);
                Stream.of(outcomes).forEach(outcome -> result.addState(outcome, 1000));
                link.doneResult(0, result);
                return exit(0, StartLine.TOGETHER + 1000);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private static ChildExit exit(int status, String lastLine) {
        return new ChildExit(ChildExit.Ending.EXITED, status, 1, Path.of("unused.log"), List.of(lastLine));
    }

    private void assertReported(int index, Verdict verdict, String words) {
        String text = CheckText.of(checks.get(index));
        assertEquals(verdict, checks.get(index).verdict(), text);
        assertTrue(text.contains(words), text);
    }
}
