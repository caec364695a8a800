package org.poolproof.prover.modular;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.obligation.Inconclusive;

class InductiveCheckTest {
    @Test
    void invariantThatLacksAViewOrHasABadOneIsRefused() {
        try (ClassFiles files = new ClassFiles(List.of())) {
            Semantics semantics = new Semantics(new Automaton(new Codebase(files, List.of()), false), Focus.SLOTS);
            ViewSearch search = new ViewSearch(semantics);
            search.run(() -> {});
            ViewSet found = search.views;
            InductiveCheck.confirm(semantics, found);

            for (int left : new Random(15).ints(12, 0, found.size()).toArray()) {
                ViewSet fewer = new ViewSet();
                IntStream.range(0, found.size())
                        .filter(position -> position != left)
                        .forEach(position -> fewer.add(found.get(position)));
                assertThrows(Inconclusive.class, () -> InductiveCheck.confirm(semantics, fewer));
            }
            found.add(ViewPart.SLOTS.set(found.get(1), 1));
            assertThrows(Inconclusive.class, () -> InductiveCheck.confirm(semantics, found));
        }
    }
}
