package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.WordLayout;
import org.poolproof.checker.replay.ReplayOptions;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Reductions;

/**
 * What only the explorer is told.
 *
 * @param scenario the one scenario to run; null for the matrix, or for the default one if a graph is asked for
 * @param maxStates the most states that one scenario may store; null for as many as memory holds
 * @param word where a user's pool keeps its word; null if the user has not said
 * @param required the invariants that make a scenario inconclusive if the pool keeps it from checking them
 */
public record ExploreOptions(
        @Nullable Scenario scenario,
        PoolSpec pool,
        Study study,
        @Nullable Long maxStates,
        World world,
        @Nullable DeclaredWord word,
        Set<Invariant> required,
        ReplayOptions replay) {

    /** The matrix, on our pool. */
    public static final ExploreOptions DEFAULT = new ExploreOptions(null, PoolSpec.POOLPROOF, null);

    public ExploreOptions(@Nullable Scenario scenario, PoolSpec pool, @Nullable Long maxStates) {
        this(scenario, pool, Study.NONE, maxStates, World.DEFAULT, null, Set.of(), ReplayOptions.NONE);
    }

    /** The checks to run. The shards of a bounded search all take every check, and divide its runs. */
    <T> List<T> select(RunOptions options, List<T> checks, Function<? super T, String> nameOf) {
        return world.tactics().shard().equals(Shard.WHOLE)
                ? options.select(checks, nameOf)
                : checks.stream()
                        .filter(check -> options.matches(nameOf.apply(check)))
                        .toList();
    }

    public ExploreOptions asking(Study other) {
        return new ExploreOptions(scenario, pool, other, maxStates, world, word, required, replay);
    }

    /** The command that runs again the scenarios that {@code selection} chooses, with these conjectures. */
    List<String> repeat(List<String> selection, List<Conjecture> conjectures) {
        return Stream.of(
                        List.of(Layer.EXPLORE.label()),
                        pool.arguments(),
                        selection,
                        settings(),
                        new Study(conjectures, null).arguments())
                .flatMap(List::stream)
                .toList();
    }

    WordLayout layout() {
        return word == null ? WordLayout.ofTheJdk() : word.layout();
    }

    long stateLimit() {
        return Objects.requireNonNullElse(maxStates, Long.MAX_VALUE);
    }

    /** The options that bear on a verdict, but for the pool, the scenario, the study and the limits. */
    public List<String> settings() {
        List<String> words = new ArrayList<>();
        for (Reductions.Way way : new TreeSet<>(world.chosen().off())) {
            words.addAll(way == Reductions.Way.MODELS ? List.of("--no-models") : List.of("--without", way.label()));
        }
        Integer preemptions = world.tactics().preemptions();
        words.addAll(preemptions == null ? List.of() : List.of("--preemptions", preemptions.toString()));
        new TreeMap<>(world.properties())
                .forEach((key, value) -> words.addAll(List.of("--property", key + "=" + value)));
        if (world.processors() != World.DEFAULT.processors()) {
            words.addAll(List.of("--processors", Integer.toString(world.processors())));
        }
        if (world.memory() != null) {
            words.addAll(List.of("--memory", world.memory().label()));
        }
        words.addAll(word == null ? List.of() : word.arguments());
        required.stream().sorted().forEach(each -> words.addAll(List.of("--require", each.label())));
        words.addAll(replay.arguments());
        return words;
    }

    public ExploreOptions {
        if (scenario == null && study.graph() != null) {
            scenario = Scenario.builder()
                    .shutdown(pool.isService() ? Scenario.Shutdown.GRACEFUL : Scenario.Shutdown.NONE)
                    .build();
        }
        if (world.tactics().preemptions() != null && !study.equals(Study.NONE)) {
            throw new UsageException("--preemptions leaves states out, so it does not go with a conjecture or --graph");
        }
        if (word != null && !pool.isUsers()) {
            throw new UsageException("--word is for a pool of your own, given by --pool CLASS#METHOD");
        }
        if (scenario != null && !pool.isService() && scenario.shutdown() != Scenario.Shutdown.NONE) {
            throw new UsageException(
                    pool.label() + " returns a plain Executor, which has no shutdown; give --shutdown none");
        }
        if (maxStates != null && maxStates < 1) {
            throw new UsageException("--max-states must be at least 1, not " + maxStates);
        }
        if (scenario != null && scenario.needsOurBuilder() && !pool.equals(PoolSpec.POOLPROOF)) {
            throw new UsageException("--grow-first and --blocking-submit are options of --pool poolproof only");
        }
    }
}
