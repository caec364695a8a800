package org.poolproof.checker.cli;

import org.poolproof.checker.mutants.MutantsEngine;
import org.poolproof.checker.mutants.MutantsOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Plant each known fault, and show which layers catch it.",
            "Exits with status 1 if a fault survives every layer. --only selects faults by name."
        },
        footer = {
            "  poolproof mutants",
            "  poolproof mutants --all-layers --budget 1h",
            "  poolproof mutants --mechanical --budget 2h --shard 1/4"
        })
final class MutantsCommand extends CheckingCommand {
    @Option(
            names = "--all-layers",
            order = 1,
            description = "Fill the whole table. Default: stop at the first layer that catches a fault.")
    boolean allLayers;

    @Option(
            names = "--mechanical",
            order = 2,
            description =
                    "Plant PIT's mutants and the weakened accesses instead of the named faults. Give it a long --budget.")
    boolean mechanical;

    @Override
    Plan plan(ClassPath classes) {
        MutantsOptions options = new MutantsOptions(allLayers, mechanical);
        return new Plan(options.arguments(), null, () -> new MutantsEngine(options));
    }
}
