package org.poolproof.checker.mutants;

import java.util.List;
import org.poolproof.checker.explore.ExploreEngine;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;

/** {@code explore --mutant NAME}: explores the code with one fault planted, up to the first counterexample. */
public final class MutantExplorer implements Engine {
    private final String name;
    private final ExploreOptions explore;

    public MutantExplorer(String name, ExploreOptions explore) {
        this.name = name;
        this.explore = explore;
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        Mutant mutant = Mutants.find(name, options.classPath());
        results.note("Planted " + mutant.name() + ": " + mutant.sentence());
        MutatedClasses mutated = mutant.plant(options.classPath(), options.workDir());
        CheckSelection hint = mutant.hint(Layer.EXPLORE);
        if (hint != null && leavesTheChoiceToUs(options)) {
            ExploreOptions hinted = new ExploreOptions(
                    hint.scenario(),
                    explore.pool(),
                    explore.study(),
                    explore.maxStates(),
                    explore.world(),
                    explore.word(),
                    explore.required(),
                    explore.replay());
            List<Check> found = Collector.run(
                            Layer.EXPLORE, new ExploreEngine(hinted), with(mutated, hint.only(), options))
                    .checks();
            if (found.stream().anyMatch(check -> check.verdict() == Verdict.VIOLATED)) {
                found.forEach(results::add);
                return;
            }
        }
        new ExploreEngine(explore).run(with(mutated, options.only(), options), results);
    }

    private boolean leavesTheChoiceToUs(RunOptions options) {
        return explore.scenario() == null
                && explore.pool().label().equals(PoolSpec.POOLPROOF.label())
                && options.only().isEmpty()
                && options.shard().equals(Shard.WHOLE);
    }

    private static RunOptions with(MutatedClasses mutated, List<String> only, RunOptions options) {
        return new RunOptions(mutated.classPath(), options.budget(), only, options.shard(), true, mutated.workDir());
    }
}
