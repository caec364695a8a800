package org.poolproof.explorer.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Reduction;
import org.poolproof.explorer.Result;

/** A generated program has one verdict and one set of outcomes, whichever reduction is off. {@link Campaign} has the settings for a long run. */
class WithoutReductionsTest {
    /** Each program is compared without deferred reads, and without one of these too. */
    private static final List<Reduction> IN_TURN = List.of(
            Reduction.SYMMETRY, Reduction.MERGED_STEPS, Reduction.IGNORED_STATISTICS, Reduction.FORGOTTEN_RETRIES);

    @Test
    void protocolIsJudgedAlike() throws Exception {
        Campaign campaign = Campaign.run("protocols", 40, Protocols::generate, WithoutReductionsTest::judge);
        assertThat(campaign.count(Judgement.Kind.AGREED_ON_SEVERAL)).isPositive();
        assertThat(campaign.count(Judgement.Kind.AGREED_ON_A_HANG)).isPositive();
    }

    @Test
    void raceOnALibraryClassIsJudgedAlike() throws Exception {
        List<Subject> subjects = Subjects.all();
        Campaign.run("library", 12, seed -> Races.forModels(subjects, 5 * seed), WithoutReductionsTest::judge);
    }

    private static Judgement judge(Sample sample, Batch batch) throws ClassNotFoundException {
        UnaryOperator<Explorer> memory = sample.seed() % 5 == 0 ? Explorer::raceFree : UnaryOperator.identity();
        Explorer explorer = memory.apply(Explorer.of(batch.classOf(sample), Sample.MUST_END))
                .maxStates(5 * Findings.MAX_STATES);
        Result reduced = explorer.run();
        int compared = 0;
        for (Reduction off : List.of(Reduction.DEFERRED_READS, IN_TURN.get((int) (sample.seed() % IN_TURN.size())))) {
            Result other = explorer.without(off).run();
            if (other.verdict() == Result.Verdict.INCONCLUSIVE) {
                continue;
            }
            boolean sameNotes =
                    off != Reduction.DEFERRED_READS || reduced.notes().equals(other.notes());
            if (other.verdict() != reduced.verdict()
                    || (other.verdict() == Result.Verdict.EXHAUSTED
                            && !(other.outcomes().equals(reduced.outcomes()) && sameNotes))) {
                return Judgement.fault("with every reduction:\n" + reduced + "\nwithout " + off + ":\n" + other);
            }
            compared++;
        }
        return compared == 0
                ? new Judgement(Judgement.Kind.INCONCLUSIVE, reduced.toString())
                : Judgement.agreed(
                        reduced.outcomes().size(), reduced.reason().orElse("").matches(".*(can go on|never ends).*"));
    }
}
