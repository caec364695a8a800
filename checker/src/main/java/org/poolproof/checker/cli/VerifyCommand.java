package org.poolproof.checker.cli;

import java.util.List;
import org.poolproof.checker.explore.ExploreEngine;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checker.lincheck.LincheckEngine;
import org.poolproof.checker.stress.StressEngine;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.prover.ProveEngine;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Run every layer on the shipped code. This is the default command.",
            "Ends with a table of invariants by layer. A budget is split over the layers, and what one leaves goes to"
                    + " those after it."
        },
        footer = {"  poolproof verify", "  poolproof verify --budget 2h --shard 1/4 --out nightly-1"})
final class VerifyCommand extends CheckingCommand {
    VerifyCommand(Terminal terminal) {
        super("verify", terminal);
    }

    @Override
    Plan plan(ClassPath classes) {
        return new Plan(
                List.of(),
                List.of(
                        new Stage(Layer.PROVE, () -> new ProveEngine()),
                        new Stage(Layer.EXPLORE, () -> new ExploreEngine(ExploreOptions.DEFAULT)),
                        new Stage(Layer.LINCHECK, () -> new LincheckEngine(PoolSpec.POOLPROOF)),
                        new Stage(Layer.STRESS, () -> new StressEngine(PoolSpec.POOLPROOF))));
    }
}
