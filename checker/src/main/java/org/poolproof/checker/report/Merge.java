package org.poolproof.checker.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import org.poolproof.checks.text.Formats;

/** Joins the shards of one run. A {@code mutants} run on the same code may join them too. */
public final class Merge {
    private record Source(Path folder, Run run, RunPart part) {}

    private Merge() {}

    /**
     * Reads and joins the reports in {@code folders}. A folder without results stands for a missing shard.
     *
     * @throws UsageException if they are not parts of one run
     */
    public static Run of(List<Path> folders) {
        Map<Path, Run> runs = new LinkedHashMap<>();
        List<Path> empty = new ArrayList<>();
        for (Path folder : folders) {
            Path file = Files.isRegularFile(folder) ? folder : folder.resolve(ReportFiles.JSON);
            if (!Files.exists(file)) {
                empty.add(folder);
            } else if (runs.put(folder, ResultsJson.read(file)) != null) {
                throw new UsageException(folder + " is given twice; give each shard once");
            }
        }
        if (runs.isEmpty()) {
            throw noResults(empty.get(0));
        }
        List<Source> sources = new ArrayList<>();
        runs.forEach((folder, run) -> run.parts().forEach(part -> sources.add(new Source(folder, run, part))));
        mustAgree(sources, "Poolproof's version", source -> source.run().version());
        mustAgree(sources, "the Java release", source -> source.part().machine().release());
        mustAgree(sources, "the fingerprint of the code", source -> source.run().code());

        Run joined = join(List.copyOf(runs.values()));
        List<Gap> gaps = new ArrayList<>();
        int missingShards = 0;
        for (boolean plantsFaults : List.of(false, true)) {
            List<Source> shards = sources.stream()
                    .filter(source -> source.part().plantsFaults() == plantsFaults)
                    .toList();
            if (!shards.isEmpty()) {
                RunPart first = shards.get(0).part();
                List<Shard> missing = missingFrom(shards);
                missing.forEach(shard -> gaps.addAll(Gap.missing(first, shard)));
                if (missing.isEmpty()) {
                    gaps.addAll(Gap.silences(joined, first, true));
                }
                missingShards += missing.size();
            }
        }
        if (empty.size() > missingShards) {
            throw noResults(empty.get(0));
        }
        return Gap.mark(joined, gaps);
    }

    private static List<Shard> missingFrom(List<Source> shards) {
        mustAgree(shards, "the command", source -> Formats.shell(source.part().command()));
        mustAgree(
                shards, "the number of shards", source -> source.part().shard().count());
        Map<Shard, Path> seen = new HashMap<>();
        for (Source source : shards) {
            Path other = seen.put(source.part().shard(), source.folder());
            if (other != null) {
                throw new UsageException(other + " and " + source.folder() + " both hold shard "
                        + source.part().shard() + ", so they are not parts of one run");
            }
        }
        int count = shards.get(0).part().shard().count();
        return IntStream.rangeClosed(1, count)
                .mapToObj(index -> new Shard(index, count))
                .filter(shard -> !seen.containsKey(shard))
                .toList();
    }

    private static void mustAgree(List<Source> sources, String what, Function<Source, Object> property) {
        Source first = sources.get(0);
        for (Source other : sources) {
            if (!property.apply(other).equals(property.apply(first))) {
                throw new UsageException(first.folder() + " and " + other.folder() + " are of different runs: " + what
                        + " is '" + property.apply(first) + "' in one and '" + property.apply(other)
                        + "' in the other");
            }
        }
    }

    private static Run join(List<Run> given) {
        List<Run> runs = given.stream()
                .sorted(Comparator.comparing((Run run) -> run.parts().get(0).plantsFaults())
                        .thenComparing(run -> run.parts().get(0).shard().index()))
                .toList();
        return new Run(
                runs.get(0).version(),
                runs.get(0).code(),
                runs.stream().flatMap(run -> run.parts().stream()).toList(),
                runs.stream().flatMap(run -> run.notes().stream()).distinct().toList(),
                runs.stream()
                        .flatMap(run -> run.checks().stream())
                        .filter(check -> !Gap.isProvisional(check.name()))
                        .sorted(Comparator.comparing(Check::layer).thenComparing(Check::name))
                        .toList(),
                runs.stream()
                        .flatMap(run -> run.faults().stream())
                        .filter(fault -> !Gap.isProvisional(fault.name()))
                        .toList(),
                runs.stream()
                        .map(Run::graph)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null));
    }

    private static UsageException noResults(Path folder) {
        return new UsageException("there is no " + ReportFiles.JSON + " in " + folder);
    }
}
