package org.poolproof.checker.mutants;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;

/** The {@code mutants} command: plants each fault in turn, and reports a row for it. */
public final class MutantsEngine implements Engine {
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
        new MutantRounds(choice, equivalents, new Runner(CheckSelection::engine, options.budget()), options, results)
                .run(options.select(mutants, Mutant::name));
    }
}
