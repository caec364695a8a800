package org.poolproof.checker.cli;

import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.stress.run.StressEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Run races under jcstress, on the real JIT and memory model.",
            "A race that did not run, had too few samples or never showed both of its sides is inconclusive. With"
                    + " --pool, the whole-pool races run on that pool."
        },
        footer = {"  poolproof stress --only shutdown --budget 10m", "  poolproof stress --pool jdk"})
final class StressCommand extends CheckingCommand {
    @Mixin
    PoolOption pool = new PoolOption();

    @Override
    Plan plan(ClassPath classes) {
        PoolSpec spec = pool.resolve(classes);
        return new Plan(spec.arguments(), Layer.STRESS, () -> new StressEngine(spec));
    }
}
