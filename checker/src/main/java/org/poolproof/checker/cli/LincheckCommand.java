package org.poolproof.checker.cli;

import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.run.LincheckEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Check linearizability and whole-pool scenarios under Lincheck.",
            "Schedules are sampled. With --pool, the whole-pool scenarios run on that pool."
        },
        footer = {
            "  poolproof lincheck --only word- --budget 10m",
            "  poolproof lincheck --class-path app.jar --pool com.acme.Pools#create"
        })
final class LincheckCommand extends CheckingCommand {
    @Mixin
    PoolOption pool = new PoolOption();

    @Override
    Plan plan(ClassPath classes) {
        PoolSpec spec = pool.resolve(classes);
        return new Plan(spec.arguments(), Layer.LINCHECK, () -> new LincheckEngine(spec));
    }
}
