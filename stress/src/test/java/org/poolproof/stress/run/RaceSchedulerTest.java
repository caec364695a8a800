package org.poolproof.stress.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.link.BinaryLinkClient;
import org.poolproof.stress.gate.Judgement;
import org.poolproof.stress.gate.Judgement.Kind;
import org.poolproof.stress.gate.RaceInfo;
import org.poolproof.stress.pool.ExecuteAgainstShutdown;
import org.poolproof.stress.pool.ExecuteAgainstShutdownNow;
import org.poolproof.stress.rig.StartLine;
import org.poolproof.stress.rig.Subject;
import org.poolproof.stress.rig.Watchdog;
import org.poolproof.stress.run.Launcher.Command;
import org.poolproof.stress.run.Launcher.Exit;
import org.poolproof.stress.wide.TwoSubmittersAgainstShutdown;

/** Campaigns on a clock of their own, with a stand-in for the forked JVM that speaks jcstress's protocol. */
class RaceSchedulerTest {
    private static final RaceInfo FIRST = new RaceInfo(ExecuteAgainstShutdown.class);
    private static final RaceInfo SECOND = new RaceInfo(ExecuteAgainstShutdownNow.class);

    private final List<Command> commands = new ArrayList<>();
    private final List<Report> reports = new ArrayList<>();
    private Duration startUp = Duration.ofMillis(500);
    private Duration clock = Duration.ZERO;
    private boolean goOn = true;

    @Test
    void raceWithMoreActorsThanProcessorsIsNotRunAndIsNoPass() throws InterruptedException {
        run(List.of(new RaceInfo(TwoSubmittersAgainstShutdown.class)), null, showing("ran, ran", "rejected, rejected"));
        assertEquals(List.of(), commands);
        assertReported(0, Kind.BROKEN, "3 actors need a processor each, and this machine has 2");
    }

    @Test
    void jvmThatExitsWithStatusZeroAndNoResultIsNoPass() throws InterruptedException {
        run(List.of(FIRST), null, command -> new Exit(0, "exited with status 0", List.of()));
        assertReported(0, Kind.BROKEN, "no result");
    }

    @Test
    void jvmThatWasEndedAfterAHangStillNamesTheOutcome() throws InterruptedException {
        run(List.of(FIRST), null, command -> new Exit(Watchdog.STUCK, "", List.of(Watchdog.HUNG + "task stranded")));
        assertReported(0, Kind.VIOLATED, "no worker comes");
        assertEquals(List.of("never-stranded"), reports.get(0).judgement().violated());
    }

    @Test
    void raceThatLacksASideGetsOneSecondRunAfterTheOthers() throws InterruptedException {
        Launcher oneSided = showing("ran");
        Launcher sound = showing("ran", "rejected");
        run(List.of(FIRST, SECOND), null, command -> (commands.isEmpty() ? oneSided : sound).launch(command));
        assertEquals(
                List.of(FIRST.name(), SECOND.name(), FIRST.name()),
                commands.stream().map(Command::name).toList());
        assertEquals(List.of(SECOND, FIRST), reports.stream().map(Report::race).toList());
        assertReported(1, Kind.PASSED, "");
    }

    @Test
    void raceThatStillLacksASideIsNoPass() throws InterruptedException {
        run(List.of(FIRST), null, showing("ran"));
        assertEquals(2, commands.size());
        assertReported(0, Kind.THIN, "never showed");
    }

    @Test
    void racesForWhichNoTimeIsLeftAreReportedAsNotRun() throws InterruptedException {
        startUp = Duration.ofSeconds(3);
        run(List.of(FIRST, SECOND), Duration.ofSeconds(2), showing("ran", "rejected"));
        assertReported(1, Kind.BROKEN, "the time ran out");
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
        for (Report report : reports) {
            assertEquals(Set.of(Jit.values()), Set.copyOf(report.jits()));
        }
        assertTrue(commands.get(1).jvmOptions().contains("-XX:+StressGCM"));
        assertTrue(clock.toSeconds() > 580 && clock.toSeconds() <= 600, clock.toString());
    }

    @Test
    void violationEndsItsRaceAndTheListenerMayEndTheRest() throws InterruptedException {
        goOn = false;
        run(List.of(FIRST, SECOND), Duration.ofMinutes(10), showing("ran", "task lost"));
        assertEquals(1, commands.size());
        assertReported(0, Kind.VIOLATED, "no fate");
    }

    private void run(List<RaceInfo> races, Duration budget, Launcher launcher) throws InterruptedException {
        new RaceScheduler(launcher, Subject.POOLPROOF, 2, () -> clock.toNanos())
                .run(races, budget, report -> reports.add(report) && goOn);
    }

    /** A JVM that takes the time that it is told to, and sees each outcome a thousand times. */
    private Launcher showing(String... outcomes) {
        return command -> {
            commands.add(command);
            try {
                BinaryLinkClient link = new BinaryLinkClient(
                        command.arguments().get(1),
                        Integer.parseInt(command.arguments().get(2)));
                clock = clock.plus(startUp).plusMillis(link.jobRequest(0).time);
                TestResult result = new TestResult(Status.NORMAL);
                Stream.of(outcomes).forEach(outcome -> result.addState(outcome, 1000));
                link.doneResult(0, result);
                return new Exit(0, "exited with status 0", List.of(StartLine.TOGETHER + 1000));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private void assertReported(int index, Kind kind, String words) {
        Judgement judgement = reports.get(index).judgement();
        assertEquals(kind, judgement.kind(), judgement.reason());
        assertTrue(judgement.reason().contains(words), judgement.reason());
    }
}
