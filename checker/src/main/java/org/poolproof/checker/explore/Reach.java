package org.poolproof.checker.explore;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.poolproof.checker.replay.Replayer;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.Code;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.search.Allowance;

/**
 * The lines that one scenario of the quick matrix runs. If it passes, then it passes with any change to another line,
 * since no interleaving comes there.
 *
 * @param lines each as {@code File.java:12}
 */
public record Reach(Check check, Set<String> lines) {
    private static final Duration SCENARIO_LIMIT = Duration.ofMinutes(2);

    /** Searches each scenario on classes of its own, for as long as the budget lasts. */
    public static List<Reach> ofQuickMatrix(RunOptions options) {
        Deadline deadline = Deadline.after(options.budget());
        return new BuiltInMatrix(ExploreOptions.DEFAULT.pool())
                .quick().parallelStream()
                        .map(planned -> of(planned, options, deadline.left()))
                        .toList();
    }

    static Reach of(ScenarioCheck planned, RunOptions options, Duration left) {
        ExploreOptions explore = ExploreOptions.DEFAULT;
        try (ClassFiles files = new ClassFiles(options.classPath())) {
            Classes classes = new Classes(files, Libraries.OURS);
            Collector unheard = new Collector();
            Check check = new ScenarioSearch(
                            0,
                            classes,
                            explore,
                            new Examiner(explore, true, options, files, unheard),
                            new Allowance(Collections.min(List.of(SCENARIO_LIMIT, left)), 1),
                            unheard,
                            new Replayer(explore.replay(), options))
                    .run(planned)
                    .get(0);
            Set<String> lines = new HashSet<>();
            for (GuestClass type : classes.loaded()) {
                for (GuestMethod method : type.methods()) {
                    if (type.name().startsWith("org/poolproof/") && method.hasCode()) {
                        Code code = method.code();
                        IntStream.range(0, code.size())
                                .filter(code::wasInterpreted)
                                .forEach(pc -> lines.add(type.sourceFile() + ":" + code.line(pc)));
                    }
                }
            }
            return new Reach(check, lines);
        }
    }

    /** Whether a change to the line could change the scenario's verdict, as far as is known. */
    public boolean mayDependOn(String line) {
        return !check.verdict().passed() || lines.contains(line);
    }
}
