package org.poolproof.checker.mutants;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.poolproof.checker.explore.Reach;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;

/** The {@code mutants} command: plants each fault in turn, and reports a row for it. */
public final class MutantsEngine implements Engine {
    /** From this many of PIT's mutants on, it pays to run the quick matrix once, and see what each scenario reaches. */
    private static final int WORTH_A_SURVEY = 20;

    private final MutantsOptions choice;

    public MutantsEngine(MutantsOptions choice) {
        this.choice = choice;
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        List<Mutant> mutants = Catalogue.ALL;
        Map<String, String> equivalents = Map.of();
        if (choice.mechanical()) {
            try (ClassFiles files = new ClassFiles(options.classPath())) {
                mutants = Mechanical.of(files);
                equivalents = new HashMap<>(Equivalents.bundled().stillTrue(mutants, files, results::note));
                equivalents.putAll(SafeWeakenings.among(mutants));
            }
        }
        Runner runner = new Runner(CheckSelection::engine, options.budget());
        List<Mutant> selected = options.select(mutants, Mutant::name);
        RequiredChecks scope = RequiredChecks.WHOLE;
        if (selected.stream().filter(mutant -> mutant.line() != null).count() >= WORTH_A_SURVEY && !runner.isSpent()) {
            results.progress("finding the lines that each scenario reaches");
            scope = new RequiredChecks(Reach.ofQuickMatrix(options));
        }
        new MutantRounds(choice, equivalents, runner, scope, options, results).run(selected);
    }
}
