package org.poolproof.checker.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.Conjecture;
import org.poolproof.checker.explore.Study;
import org.poolproof.explorer.search.Question;
import picocli.CommandLine.Option;

/** The options that ask about a pool's states. */
final class StudyOptions {
    @Option(
            names = "--invariant",
            paramLabel = "CLASS#METHOD",
            order = 2,
            description =
                    "A public static boolean method on a PoolState, which every state must meet. This and the next three may be repeated.")
    List<String> invariants = new ArrayList<>();

    @Option(
            names = "--reachable",
            paramLabel = "CLASS#METHOD",
            order = 2,
            description = "One that some state must meet. A pass shows a shortest witness.")
    List<String> reachable = new ArrayList<>();

    @Option(
            names = "--eventually",
            paramLabel = "CLASS#METHOD",
            order = 2,
            description = "One that every fair run must come to meet.")
    List<String> eventually = new ArrayList<>();

    @Option(
            names = "--step",
            paramLabel = "CLASS#METHOD",
            order = 2,
            description = "One on the PoolState before and the one after, which every step must meet.")
    List<String> steps = new ArrayList<>();

    @Option(
            names = "--graph",
            paramLabel = "FILE",
            order = 2,
            description = "Write one scenario's distinct PoolStates as DOT, and draw them in the report.")
    @Nullable
    Path graph;

    List<Conjecture> preset = List.of();

    Study resolve(ClassPath classes) {
        List<Conjecture> conjectures = new ArrayList<>();
        preset.forEach(each -> conjectures.add(each.found(classes.entries())));
        new TreeMap<>(Map.of(
                        Question.Kind.INVARIANT,
                        invariants,
                        Question.Kind.REACHABLE,
                        reachable,
                        Question.Kind.EVENTUALLY,
                        eventually,
                        Question.Kind.STEP,
                        steps))
                .forEach((kind, texts) ->
                        texts.forEach(text -> conjectures.add(Conjecture.find(kind, text, classes.entries()))));
        return new Study(conjectures, graph);
    }
}
