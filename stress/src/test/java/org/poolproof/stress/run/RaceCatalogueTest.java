package org.poolproof.stress.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.runners.TestList;
import org.poolproof.stress.word.ReleaseAgainstAdvance;

/** What the gate and the reports rely on in each race's annotations. */
class RaceCatalogueTest {
    @Test
    void listHoldsExactlyTheTestsThatJcstressGenerated() throws ClassNotFoundException {
        assertEquals(
                new TreeSet<>(TestList.tests()),
                new TreeSet<>(RaceCatalogue.ALL.stream()
                        .map(race -> race.type().getName())
                        .toList()));
        for (RaceInfo race : RaceCatalogue.ALL) {
            TestInfo generated = TestList.getInfo(race.type().getName());
            assertEquals(generated.threads(), race.actors().size(), race.name());
            assertEquals(
                    generated.generatedRunner(), Class.forName(race.runner()).getName());
        }
    }

    @Test
    void invariantThatDoesNotExistIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> RaceInfo.refutedBy(Stream.of("one-fait: a task is lost.")));
    }

    @Test
    void sidesAndInvariantsThatAreNotNamedComeFromTheOutcomes() {
        RaceInfo race = new RaceInfo(ReleaseAgainstAdvance.class);
        assertEquals(List.of("RUNNING, 1, STOP, 1", "STOP, 2, STOP, 1"), race.sides());
        assertEquals(List.of("forward-only", "count-exact"), race.invariants());
    }

    @Test
    void namesAreUnique() {
        assertEquals(
                RaceCatalogue.ALL.size(),
                RaceCatalogue.ALL.stream().map(RaceInfo::name).distinct().count());
    }

    @Test
    void everyRaceHasTwoActorsAndTwoSidesAtLeast() {
        for (RaceInfo race : RaceCatalogue.ALL) {
            assertTrue(race.actors().size() >= 2, race.name());
            assertTrue(Set.of(race.sides().toArray()).size() >= 2, race.name());
        }
    }

    @Test
    void everyOutcomeIsDescribedInASentence() {
        for (RaceInfo race : RaceCatalogue.ALL) {
            assertTrue(race.description().endsWith("."), race.name());
            race.outcomes().forEach(outcome -> assertTrue(outcome.desc().endsWith("."), race.name()));
        }
    }

    @Test
    void everyInvariantThatARaceClaimsCanBeRefutedByIt() {
        for (RaceInfo race : RaceCatalogue.ALL) {
            Set<String> refutable =
                    new HashSet<>(Set.of(race.declared().ifStuck().label()));
            race.outcomes().stream()
                    .filter(outcome -> outcome.expect() == FORBIDDEN)
                    .forEach(outcome -> refutable.addAll(RaceInfo.refutedBy(Stream.of(outcome.desc()))));
            List<String> claimed = race.invariants();
            assertFalse(claimed.isEmpty(), race.name());
            assertTrue(refutable.containsAll(claimed), race.name() + " can refute only " + refutable);
        }
    }
}
