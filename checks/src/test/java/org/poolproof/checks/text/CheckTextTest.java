package org.poolproof.checks.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;

class CheckTextTest {
    private final Check.Draft draft = Check.of(Layer.EXPLORE, "Buffer#race", List.of("no-exception"), List.of())
            .measured(0.1, 9);

    @Test
    void aProgramsTraceHasMethodsAndNoPool() {
        Trace trace = new Trace(
                "boom", List.of(Trace.Step.of("main", "reads refs: 1", "Buffer.borrow", "Buffer.java:7")), null);
        assertEquals(
                List.of(
                        "no-exception is violated: boom",
                        "",
                        "  #  thread  step           method         where",
                        "  1  main    reads refs: 1  Buffer.borrow  Buffer.java:7"),
                CheckText.failure(draft.violated(List.of("no-exception"), trace))
                        .lines()
                        .toList());
    }

    @Test
    void aLongStepWrapsAndLosesNothing() {
        String step = "writes " + "x".repeat(500) + "\nand " + "xx ".repeat(100);
        String table = CheckText.trace(new Trace("", List.of(Trace.Step.of("main", step, "A.b", "A.java:1")), null));
        assertTrue(table.lines().allMatch(line -> line.length() < 110), table);
        assertEquals(700, table.chars().filter(c -> c == 'x').count());
    }

    @Test
    void aSearchListsItsOutcomesByGradeAndWithoutCounts() {
        Check check = draft.outcomes(List.of(new Check.Outcome("0, 1", true, 0, "Rare.", "interesting")))
                .passed();
        assertTrue(CheckText.of(check).endsWith("outcome  expected     meaning\n0, 1     interesting  Rare."));
    }
}
