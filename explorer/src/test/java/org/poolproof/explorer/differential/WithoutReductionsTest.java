package org.poolproof.explorer.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.text.CheckText;
import org.poolproof.explorer.search.Searches;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Reductions.Way;
import org.poolproof.explorer.vm.Subject.Memory;

/**
 * A generated program has one verdict and one set of outcomes, whichever reduction is off. {@link Campaign} has the
 * settings for a long run.
 */
class WithoutReductionsTest {
    private static final long MAX_STATES = 5 * Findings.MAX_STATES;

    /** Each program is compared without deferred reads, and without one of these. */
    private static final List<Way> IN_TURN =
            List.of(Way.SYMMETRY, Way.MERGED_STEPS, Way.IGNORED_STATISTICS, Way.FORGOTTEN_RETRIES, Way.DEAD_FIELDS);

    private Batch latest;
    private Searches searches;

    @Test
    void protocolIsJudgedAlike() throws Exception {
        Campaign campaign = Campaign.run("protocols", 20, Protocols::generate, this::judge);
        assertThat(campaign.count(Judgement.Kind.AGREED_ON_SEVERAL)).isPositive();
        assertThat(campaign.count(Judgement.Kind.AGREED_ON_A_HANG)).isPositive();
    }

    @Test
    void raceOnALibraryClassIsJudgedAlike() throws Exception {
        List<Subject> subjects = Subjects.all();
        Campaign.run("library", 6, seed -> Races.forModels(subjects, seed), this::judge);
    }

    private Judgement judge(Sample sample, Batch batch) throws ClassNotFoundException {
        Class<?> program = batch.classOf(sample);
        searches = batch.equals(latest) ? searches : new Searches(program.getClassLoader());
        latest = batch;
        World world = Searches.AS_IF_LARGE.withMemory(sample.seed() % 7 == 0 ? Memory.RACE_FREE : Memory.JAVA);
        Check reduced = searches.of(program, Sample.MUST_END, world, MAX_STATES);
        int compared = 0;
        for (Way off : List.of(Way.DEFERRED_READS, IN_TURN.get((int) (sample.seed() % IN_TURN.size())))) {
            Check other = searches.of(program, Sample.MUST_END, world.without(off), MAX_STATES);
            if (other.verdict() == Verdict.INCONCLUSIVE || reduced.verdict() == Verdict.INCONCLUSIVE) {
                continue;
            }
            // The notes have the data races, and the time-outs that were relied on.
            boolean sameNotes = off != Way.DEFERRED_READS || reduced.notes().equals(other.notes());
            if (other.verdict() != reduced.verdict()
                    || (other.verdict().passed() && !(other.outcomes().equals(reduced.outcomes()) && sameNotes))) {
                return Judgement.fault("with every reduction:\n" + CheckText.of(reduced) + "\nwithout " + off + ":\n"
                        + CheckText.of(other));
            }
            compared++;
        }
        boolean hangs =
                reduced.violated().contains("no-deadlock") || reduced.violated().contains("ends");
        return compared == 0
                ? new Judgement(Judgement.Kind.INCONCLUSIVE, CheckText.of(reduced))
                : Judgement.agreed(reduced.outcomes().size(), hangs);
    }
}
