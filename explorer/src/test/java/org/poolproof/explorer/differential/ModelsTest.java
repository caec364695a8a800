package org.poolproof.explorer.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.poolproof.explorer.Explorer;

/**
 * Whatever the JDK's own code can do, its model can do too. {@link Campaign} has the settings for a long run.
 *
 * <p>A search without models often meets its limit, since each needless wake-up makes the JDK's locks spin for longer.
 * What it met until then is compared. So is a whole search of the same program on a subclass, which has no model, and
 * whose own waits do not end needlessly.
 */
class ModelsTest {
    @Test
    void modelDoesAllThatTheRealClassDoes() throws Exception {
        List<Subject> subjects = Subjects.modelled();
        Campaign campaign =
                Campaign.run("models", 2 * subjects.size(), seed -> Races.forModels(subjects, seed), ModelsTest::judge);
        assertThat(campaign.agreedSubjects())
                .as("models that were used and compared")
                .containsAll(subjects.stream().map(Subject::name).toList());
    }

    private static Judgement judge(Sample sample, Batch batch) throws ClassNotFoundException {
        Class<?> program = batch.classOf(sample);
        Findings model = Findings.of(program, UnaryOperator.identity());
        if (!model.hangs() && model.objection(sample) == null && !model.usedModelOf(sample.subject())) {
            model = model.pastHangs(program);
        }
        Judgement objection = model.objection(sample);
        if (objection != null) {
            return objection;
        }
        Judgement judgement = compare(sample, model, Findings.of(program, Explorer::withoutModels));
        if (judgement.kind() == Judgement.Kind.INCONCLUSIVE && sample.members().contains(Races.SUBCLASS)) {
            judgement = compare(
                    sample,
                    model,
                    Findings.of(
                            program,
                            explorer ->
                                    explorer.property(Races.SUBCLASS, "true").maxStates(5 * Findings.MAX_STATES)));
            judgement = judgement.isAgreement() ? new Judgement(Judgement.Kind.AGREED_WITH_A_SUBCLASS, "") : judgement;
        }
        return judgement.isAgreement() && !model.usedModelOf(sample.subject())
                ? new Judgement(Judgement.Kind.WITHDRAWN, model.result().notes().toString())
                : judgement;
    }

    private static Judgement compare(Sample sample, Findings model, Findings real) {
        if (real.usedModelOf(sample.subject())) {
            return Judgement.fault("the search of the real class used its model");
        }
        if (real.hangs() && !model.hangs()) {
            return Judgement.fault("only the real class can hang");
        }
        Set<String> missed = new TreeSet<>(real.outcomes());
        missed.removeAll(model.outcomes());
        if (!missed.isEmpty()) {
            return Judgement.fault("only of the real class:\n" + String.join("\n", missed) + "\nof the model:\n"
                    + String.join("\n", model.outcomes()));
        }
        Judgement objection = real.objection(sample);
        return objection != null ? objection : Judgement.agreed(real.outcomes().size(), real.hangs());
    }
}
