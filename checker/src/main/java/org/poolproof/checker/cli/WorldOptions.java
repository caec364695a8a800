package org.poolproof.checker.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.search.Tactics;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.explorer.vm.Subject.Memory;
import picocli.CommandLine.Option;

/** The options that say what the explored code finds around it, and how it is searched. */
final class WorldOptions {
    private static final List<Memory> MEMORIES = List.of(Memory.JAVA, Memory.SC, Memory.RACE_FREE);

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
                    "java, sc (sequential consistency) or race-free (any data race is a violation). Default: java, but sc for the JDK's pool and for a scenario that is too large.")
    @Nullable
    String memory;

    @Option(
            names = "--without",
            paramLabel = "REDUCTION",
            split = ",",
            order = 33,
            description =
                    "Switch off symmetry, merged-steps, ignored-statistics, models, deferred-reads, forgotten-retries or dead-fields. May be repeated.")
    List<String> without = new ArrayList<>();

    @Option(
            names = "--preemptions",
            paramLabel = "N",
            order = 34,
            description =
                    "Only look for a bug, in the runs with up to N preemptions. It never passes. --shard splits these runs.")
    @Nullable
    Integer preemptions;

    @Option(
            names = "--cores",
            paramLabel = "N",
            order = 35,
            description = "The threads that one search uses, which changes no result. Default: one for each processor.")
    @Nullable
    Integer cores;

    World resolve(Shard shard) {
        World world = World.DEFAULT.with(tactics(shard));
        world = noModels ? world.without(Reductions.Way.MODELS) : world;
        for (String name : without) {
            world = world.without(Choice.of("--without", name, List.of(Reductions.Way.values())));
        }
        for (Map.Entry<String, String> property : properties.entrySet()) {
            world = world.withProperty(property.getKey(), property.getValue());
        }
        try {
            world = world.withProcessors(processors);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--processors: " + e.getMessage());
        }
        return memory == null ? world : world.withMemory(Choice.of("--memory", memory, MEMORIES));
    }

    private Tactics tactics(Shard shard) {
        Tactics tactics = Tactics.DEFAULT;
        try {
            tactics = cores == null ? tactics : tactics.onCores(cores);
            return preemptions == null
                    ? tactics
                    : tactics.withPreemptions(preemptions).inShard(shard);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
