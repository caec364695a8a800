package org.poolproof.stress.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;

class SelectionTest {
    private static final Duration LONG = Duration.ofHours(1);
    private static final String WIDE = "TwoSubmittersAgainstShutdown";

    private final List<String> notes = new ArrayList<>();

    @Test
    void defaultSetIsEveryRaceOfTwoActorsAndTheWideOnesAreNamedAsNotRun() {
        List<String> chosen = choose(PoolSpec.POOLPROOF, null, List.of(), Shard.WHOLE, 64);
        assertEquals(
                RaceCatalogue.ALL.stream()
                        .filter(race -> !race.isWide())
                        .map(RaceInfo::name)
                        .toList(),
                chosen);
        assertNoted("Not run", WIDE);
    }

    @Test
    void longBudgetBuysTheWideRacesThatFit() {
        List<String> chosen = choose(PoolSpec.POOLPROOF, LONG, List.of(), Shard.WHOLE, 3);
        assertTrue(chosen.contains(WIDE));
        assertFalse(chosen.contains("TwoSubmittersAgainstBothShutdowns"));
        assertNoted("fewer processors", "TwoSubmittersAgainstBothShutdowns");
    }

    @Test
    void wideRaceThatIsAskedForIsChosenEvenWhereItCannotRun() {
        List<String> only = List.of(WIDE.toLowerCase(Locale.ROOT));
        assertEquals(List.of(WIDE), choose(PoolSpec.POOLPROOF, null, only, Shard.WHOLE, 2));
    }

    @Test
    void broadFilterDoesNotDragInAWideRace() {
        assertFalse(choose(PoolSpec.POOLPROOF, null, List.of("shutdown"), Shard.WHOLE, 2)
                .contains(WIDE));
    }

    @Test
    void shardsOnUnlikeMachinesRunEachRaceOfTheDefaultSetOnce() {
        List<String> all = new ArrayList<>(choose(PoolSpec.POOLPROOF, LONG, List.of(), new Shard(1, 2), 2));
        all.addAll(choose(PoolSpec.POOLPROOF, LONG, List.of(), new Shard(2, 2), 64));
        assertEquals(all.size(), Set.copyOf(all).size());
        assertTrue(all.containsAll(choose(PoolSpec.POOLPROOF, null, List.of(), Shard.WHOLE, 2)));
    }

    @Test
    void otherPoolsGetOnlyTheRacesThatRunOnThemAndTheRestAreNamed() {
        List<String> jdk = choose(PoolSpec.JDK, null, List.of(), Shard.WHOLE, 2);
        List<String> users = choose(PoolSpec.decode("a.B#c|()|true"), null, List.of(), Shard.WHOLE, 2);
        assertFalse(jdk.contains("ShutdownAgainstStop"));
        assertTrue(jdk.contains("ExecuteAgainstTheLastTimeOut"));
        assertTrue(users.contains("QueuedBehindAReservation"));
        assertFalse(users.contains("ExecuteAgainstTheLastTimeOut"));
        assertNoted("a.B#c", "ExecuteAgainstTheLastTimeOut");
    }

    private List<String> choose(PoolSpec subject, Duration budget, List<String> only, Shard shard, int processors) {
        RunOptions options = new RunOptions(List.of(), budget, only, shard, false, Path.of("unused"));
        return Selection.choose(options, subject, race -> race.actors().size() <= processors, notes::add).stream()
                .map(RaceInfo::name)
                .toList();
    }

    private void assertNoted(String why, String race) {
        assertTrue(notes.stream().anyMatch(note -> note.contains(why) && note.contains(race)), notes.toString());
    }
}
