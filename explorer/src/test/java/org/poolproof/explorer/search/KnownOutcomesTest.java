package org.poolproof.explorer.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.poolproof.explorer.vm.Reductions;

class KnownOutcomesTest {
    static Stream<Class<? extends Race>> races() {
        return Stream.of(LanguageRaces.class, LibraryRaces.class, UsersLibraryRaces.class)
                .flatMap(catalogue -> Race.Runs.in(catalogue).stream());
    }

    @ParameterizedTest
    @MethodSource("races")
    void explorerFindsExactlyTheKnownOutcomesWithAndWithoutEachReduction(Class<? extends Race> race) {
        for (Reductions reductions : Race.Runs.COMBINATIONS) {
            SearchResult searched = Race.Runs.explore(race, reductions);
            assertNull(searched.reason(), reductions.toString());
            assertNull(searched.trace(), reductions.toString());
            assertEquals(known(race), searched.outcomes(), reductions.toString());
        }
    }

    @ParameterizedTest
    @MethodSource("races")
    void realClassesShowNoOtherOutcome(Class<? extends Race> race) throws Exception {
        for (int run = 0; run < 25; run++) {
            String outcome = Race.Runs.forReal(race);
            assertTrue(known(race).contains(outcome), outcome);
        }
    }

    private static Set<String> known(Class<? extends Race> race) {
        return Set.of(race.getAnnotation(Race.Outcomes.class).value());
    }
}
