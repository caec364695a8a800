package org.poolproof.checker.cli;

import java.util.HashMap;
import java.util.Map;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.search.World;
import picocli.CommandLine.Option;

/** The options that say what the explored code finds around it. */
final class WorldOptions {
    @Option(
            names = "--no-models",
            order = 30,
            description = "Run the JDK's own code for locks, queues and threads too. It takes many more states.")
    boolean noModels;

    @Option(
            names = "--property",
            paramLabel = "KEY=VALUE",
            order = 31,
            description = "A system property for the explored code. May be repeated.")
    Map<String, String> properties = new HashMap<>();

    @Option(
            names = "--processors",
            paramLabel = "N",
            order = 32,
            description = "The processors that the explored code is told of. Default: ${DEFAULT-VALUE}.")
    int processors = World.DEFAULT.processors();

    World resolve() {
        try {
            return new World(properties, processors, !noModels);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--processors: " + e.getMessage());
        }
    }
}
