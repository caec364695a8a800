package org.poolproof.checker.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.poolproof.checker.report.Samples.draft;
import static org.poolproof.checks.result.Layer.EXPLORE;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Shard;

class EvidenceTest {
    private static final Check PASS =
            draft(EXPLORE, "a", "one-fate", "terminates", "keeps-core").passed();
    private static final Check REFUTATION = draft(EXPLORE, "b", "one-fate", "terminates")
            .violated(List.of("terminates", "Mine#holds"), new Trace("", List.of(), null));

    private static Verdict cell(String invariant, Check... checks) {
        return Evidence.table(Samples.run(Samples.part(Shard.WHOLE, true, EXPLORE), checks)).stream()
                .filter(row -> row.invariant().equals(invariant))
                .findFirst()
                .orElseThrow()
                .cells()
                .get(0)
                .verdict();
    }

    @Test
    void passSpeaksOnlyForTheInvariantsThatItNames() {
        assertEquals(Verdict.EXHAUSTED, cell("one-fate", PASS));
        assertNull(cell("word-layout", PASS));
    }

    @Test
    void oneInconclusiveCheckOutweighsAnyNumberOfPasses() {
        Check open = draft(EXPLORE, "c", "one-fate").inconclusive("out of states");
        assertEquals(Verdict.INCONCLUSIVE, cell("one-fate", PASS, open, PASS));
        assertEquals(Verdict.EXHAUSTED, cell("terminates", PASS, open, PASS));
    }

    @Test
    void searchThatStoppedAtAViolationLeavesItsOtherInvariantsOpen() {
        assertEquals(Verdict.VIOLATED, cell("terminates", PASS, REFUTATION));
        assertEquals(Verdict.INCONCLUSIVE, cell("one-fate", PASS, REFUTATION));
        assertEquals(Verdict.EXHAUSTED, cell("keeps-core", PASS, REFUTATION));
    }

    @Test
    void proofOfAPartIsNotShownAsAProofOfTheWhole() {
        Run run = Samples.run(
                Samples.part(Shard.WHOLE, true, Layer.PROVE),
                draft(Layer.PROVE, "a", "keeps-core", "count-exact").passed(),
                draft(Layer.PROVE, "b", "keeps-core")
                        .notes(List.of("Not proved: under a resize."))
                        .passed());
        assertEquals(
                List.of("count-exact proved", "keeps-core proved*"),
                TextReport.tables(run)
                        .lines()
                        .filter(line -> line.contains("  proved"))
                        .map(line -> line.replaceAll(" +", " "))
                        .toList());
    }

    @Test
    void conjectureGetsARow() {
        assertEquals(Verdict.VIOLATED, cell("Mine#holds", REFUTATION));
    }
}
