package org.poolproof.checker.explore;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.replay.Replayer;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.code.Classes;

/** The {@code explore} layer: one scenario, or the quick matrix and as much more as a budget buys. */
public final class ExploreEngine implements Engine {
    /** Far above what the quick matrix takes. It ends the search of a pool whose states never run out. */
    private static final Duration MATRIX_LIMIT = Duration.ofMinutes(10);

    private final ExploreOptions explore;

    public ExploreEngine(ExploreOptions explore) {
        this.explore = explore;
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        try (ClassFiles files = new ClassFiles(options.classPath())) {
            run(files, options, results);
        }
    }

    private void run(ClassFiles files, RunOptions options, Results results) throws InterruptedException {
        Matrix matrix = explore.pool().isUsers()
                ? new UserMatrix(explore, new Classes(files, Libraries.USERS))
                : new BuiltInMatrix(explore.pool());
        Scenario scenario = explore.scenario();
        List<ScenarioCheck> required = scenario != null ? List.of(matrix.single(scenario)) : matrix.quick();
        List<ScenarioCheck> all = new ArrayList<>(required);
        if (scenario == null && (options.budget() != null || !options.only().isEmpty())) {
            for (ScenarioCheck planned : matrix.deeper()) {
                if (options.budget() != null || options.only().contains(planned.name)) {
                    all.add(planned);
                }
            }
        }
        List<ScenarioCheck> selected = explore.select(options, all, planned -> planned.name);
        boolean single =
                scenario != null || (selected.size() == 1 && options.shard().equals(Shard.WHOLE));
        Examiner examiner = new Examiner(explore, single, options, files, results);
        if (selected.isEmpty()) {
            return;
        }
        if (!explore.study().equals(Study.NONE)
                && options.shard().equals(Shard.WHOLE)
                && selected.stream().allMatch(planned -> planned.variant() == null)) {
            throw new UsageException("--only selects no scenario with a pool, so no conjecture would be tried");
        }
        Duration time =
                scenario != null ? options.budget() : Objects.requireNonNullElse(options.budget(), MATRIX_LIMIT);
        Campaign campaign = new Campaign(
                selected,
                planned -> required.contains(planned) || options.only().contains(planned.name),
                options.failFast(),
                results);
        Replayer replayer = new Replayer(explore.replay(), options);
        campaign.run(files, explore, examiner, time, replayer);
        replayer.conclude(results);
        if (scenario == null && options.budget() == null && options.only().isEmpty()) {
            results.note(matrix.describeQuick());
        }
    }
}
