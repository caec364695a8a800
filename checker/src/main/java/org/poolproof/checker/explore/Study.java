package org.poolproof.checker.explore;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.OutputFile;

/**
 * What a user asks about a pool, beside its built-in invariants.
 *
 * @param graph the file for the graph of {@link PoolState}s; null for none
 */
public record Study(List<Conjecture> conjectures, @Nullable Path graph) {
    public static final Study NONE = new Study(List.of(), null);

    public Study {
        conjectures = conjectures.stream().distinct().toList();
        if (graph != null) {
            OutputFile.requireWritable("--graph", graph, "graph of Poolproof's", GraphFile.FIRST_LINE);
        }
    }

    /** The options that ask about the conjectures again. */
    public List<String> arguments() {
        return conjectures.stream().flatMap(each -> each.arguments().stream()).toList();
    }
}
