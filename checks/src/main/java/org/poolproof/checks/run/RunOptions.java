package org.poolproof.checks.run;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What every engine is told.
 *
 * @param classPath entries whose classes take the place of the bundled ones
 * @param budget the time that this layer may spend; null for its quick default
 * @param only selects the checks whose name contains one of these, in any letter case; empty for all
 * @param failFast whether to stop at the first violation
 * @param workDir an existing folder for this layer's own files
 */
public record RunOptions(
        List<Path> classPath,
        @Nullable Duration budget,
        List<String> only,
        Shard shard,
        boolean failFast,
        Path workDir) {
    /** The quick default: every check, on the bundled classes. */
    public static RunOptions quick(Path workDir) {
        return new RunOptions(List.of(), null, List.of(), Shard.WHOLE, false, workDir);
    }

    /** The checks that match {@link #only} and belong to this shard, in their order. */
    public <T> List<T> select(List<T> checks, Function<? super T, String> nameOf) {
        return shard.partOf(
                checks.stream().filter(check -> matches(nameOf.apply(check))).toList());
    }

    /** Whether {@link #only} lets the check called {@code name} run. */
    public boolean matches(String name) {
        return only.isEmpty() || only.stream().anyMatch(filter -> selects(filter, name));
    }

    /** Whether one word of {@code --only} selects the check called {@code name}. */
    public static boolean selects(String filter, String name) {
        return name.toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT));
    }
}
