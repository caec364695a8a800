package org.poolproof.checker.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Shard;

/**
 * One process's share of a run: the whole of it, or a shard.
 *
 * @param command the arguments on which all shards agree, so without the shard and without paths
 * @param classPath what {@code --class-path} gave, in absolute paths; null if nothing
 * @param layers the layers that it runs; none for {@code mutants}, whose rows are faults
 * @param only its filters by name
 * @param started an ISO 8601 instant
 * @param finished false while it runs, and so in the report of a run that was killed
 */
public record RunPart(
        List<String> command,
        @Nullable String classPath,
        List<Layer> layers,
        List<String> only,
        Shard shard,
        Machine machine,
        String started,
        double seconds,
        boolean finished) {

    /**
     * Where a part ran.
     *
     * @param java the JDK's version, such as {@code 17.0.15+6}
     */
    public record Machine(String java, String os, String arch, int cpus) {
        public static Machine current() {
            return new Machine(
                    Runtime.version().toString(),
                    System.getProperty("os.name"),
                    System.getProperty("os.arch"),
                    Runtime.getRuntime().availableProcessors());
        }

        /** The JDK's feature release, such as 17. */
        int release() {
            return Runtime.Version.parse(java).feature();
        }
    }

    public RunPart {
        command = List.copyOf(command);
        layers = List.copyOf(layers);
        only = List.copyOf(only);
        requireNonNull(shard, "shard");
        requireNonNull(machine, "machine");
        requireNonNull(started, "started");
    }

    /** This part, {@code seconds} after its start. */
    public RunPart after(double seconds, boolean finished) {
        return new RunPart(command, classPath, layers, only, shard, machine, started, seconds, finished);
    }

    boolean plantsFaults() {
        return layers.isEmpty();
    }

    /** The arguments that run {@code which} shard of the same run. */
    public List<String> commandFor(Shard which) {
        List<String> words = new ArrayList<>(command);
        if (classPath != null) {
            words.addAll(List.of("--class-path", classPath));
        }
        if (!which.equals(Shard.WHOLE)) {
            words.addAll(List.of("--shard", which.toString()));
        }
        return words;
    }
}
