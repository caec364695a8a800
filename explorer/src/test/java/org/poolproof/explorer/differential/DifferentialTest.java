package org.poolproof.explorer.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Whatever a generated program does on this JVM, the explorer finds. {@link Campaign} has the settings for a long run. */
class DifferentialTest {
    /** Giving up early costs only an outcome, where the explorer has already said that a run may hang. */
    private static final Duration WHERE_A_HANG_IS_EXPECTED = Duration.ofMillis(30);

    private static final Duration WHERE_IT_IS_A_FAULT = Duration.ofSeconds(20);

    @Test
    void sequentialProgramHasExactlyItsRealOutcome() throws Exception {
        Campaign.run("language", 8, LanguagePrograms::generate, DifferentialTest::judge);
    }

    @Test
    void everyRealOutcomeOfARaceIsExplored() throws Exception {
        List<Subject> subjects = Subjects.all();
        Campaign campaign = Campaign.run(
                "races", subjects.size(), seed -> Races.forThisJvm(subjects, seed), DifferentialTest::judge);
        assertThat(campaign.count(Judgement.Kind.AGREED_ON_SEVERAL))
                .as("programs whose real runs differed")
                .isPositive();
    }

    private static Judgement judge(Sample sample, Batch batch) throws Exception {
        Findings explored = Findings.of(
                batch.classOf(sample),
                explorer -> explorer.processors(Runtime.getRuntime().availableProcessors()));
        Judgement objection = explored.objection(sample);
        if (objection != null) {
            return objection;
        }
        RealRuns real = RealRuns.of(sample, batch, explored.hangs() ? WHERE_A_HANG_IS_EXPECTED : WHERE_IT_IS_A_FAULT);
        if (real.hung() && !explored.hangs()) {
            return Judgement.fault("a real run hung, and no explored run does");
        }
        Set<String> missed = new TreeSet<>(real.outcomes());
        missed.removeAll(explored.outcomes());
        if (!missed.isEmpty() || (sample.sequential() && explored.outcomes().size() != 1)) {
            return Judgement.fault("real, and not explored:\n" + String.join("\n", missed) + "\nexplored:\n"
                    + String.join("\n", explored.outcomes()));
        }
        return Judgement.agreed(real.outcomes().size(), real.hung());
    }
}
