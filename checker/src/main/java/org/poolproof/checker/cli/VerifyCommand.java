package org.poolproof.checker.cli;

import java.util.List;
import org.poolproof.checker.explore.ExploreEngine;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.run.LincheckEngine;
import org.poolproof.prover.ProveEngine;
import org.poolproof.stress.run.StressEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Run every layer on the shipped code, or with --pool all but prove on that pool. This is the default command.",
            "Ends with a table of invariants by layer. A budget is split over the layers, and what one leaves goes to"
                    + " those after it."
        },
        footer = {"  poolproof verify", "  poolproof verify --budget 2h --shard 1/4 --out nightly-1"})
final class VerifyCommand extends CheckingCommand {
    @Mixin
    PoolOption pool = new PoolOption();

    @Override
    Plan plan(ClassPath classes) {
        PoolSpec spec = pool.resolve(classes);
        List<Stage> stages = List.of(
                new Stage(Layer.PROVE, () -> new ProveEngine()),
                new Stage(Layer.EXPLORE, () -> new ExploreEngine(new ExploreOptions(null, spec, null))),
                new Stage(Layer.LINCHECK, () -> new LincheckEngine(spec)),
                new Stage(Layer.STRESS, () -> new StressEngine(spec)));
        // The proofs are about our own word, and say nothing of another pool.
        return new Plan(
                spec.arguments(),
                stages.stream()
                        .filter(stage -> stage.layer() != Layer.PROVE || spec.equals(PoolSpec.POOLPROOF))
                        .toList());
    }
}
