package org.poolproof.checker.cli;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Subject;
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

    @Option(
            names = "--memory",
            paramLabel = "MODEL",
            order = 29,
            description =
                    "java, sc (sequential consistency) or race-free (any data race is a violation). Default: java for your own code, and sc for our pool and the JDK's.")
    @Nullable
    String memory;

    World resolve() {
        World world = noModels ? World.DEFAULT.withoutModels() : World.DEFAULT;
        for (Map.Entry<String, String> property : properties.entrySet()) {
            world = world.withProperty(property.getKey(), property.getValue());
        }
        try {
            world = world.withProcessors(processors);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--processors: " + e.getMessage());
        }
        return memory == null ? world : world.withMemory(model(memory));
    }

    private static Subject.Memory model(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "java" -> Subject.Memory.JAVA;
            case "sc" -> Subject.Memory.SC;
            case "race-free" -> Subject.Memory.RACE_FREE;
            default -> throw new UsageException("--memory takes java, sc or race-free, not '" + name + "'");
        };
    }
}
