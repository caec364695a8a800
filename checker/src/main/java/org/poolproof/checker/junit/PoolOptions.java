package org.poolproof.checker.junit;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.Scenario;

/** What a {@link PoolCheck} runs. With no scenario option the explorer runs a matrix; with any it runs one scenario, and the rest take the defaults of {@code poolproof explore}. Instances are immutable. */
public final class PoolOptions {
    /** Which shutdown calls race with the submitters, each from a thread of its own. */
    public enum Shutdown {
        /** No call. */
        NONE,
        /** {@code shutdown}. */
        GRACEFUL,
        /** {@code shutdownNow}. */
        NOW,
        /** Both calls. */
        BOTH
    }

    private final List<Consumer<Scenario.Builder>> settings;
    final @Nullable Duration budget;
    final @Nullable Long maxStates;
    final List<String> only;
    final @Nullable Path graph;

    private PoolOptions(
            List<Consumer<Scenario.Builder>> settings,
            @Nullable Duration budget,
            @Nullable Long maxStates,
            List<String> only,
            @Nullable Path graph) {
        this.settings = settings;
        this.budget = budget;
        this.maxStates = maxStates;
        this.only = only;
        this.graph = graph;
    }

    /**
     * Starts from the quick run of every check.
     *
     * @return the default options
     */
    public static PoolOptions quick() {
        return new PoolOptions(List.of(), null, null, List.of(), null);
    }

    /**
     * Sets the time to spend.
     *
     * @param time at least a second
     * @return the changed options
     */
    public PoolOptions budget(Duration time) {
        if (time.toSeconds() < 1) {
            throw new IllegalArgumentException("the budget must be at least a second, not " + time);
        }
        return new PoolOptions(settings, time, maxStates, only, graph);
    }

    /**
     * Gives a scenario up as inconclusive at this size.
     *
     * @param states the most states to store
     * @return the changed options
     */
    public PoolOptions maxStates(long states) {
        return new PoolOptions(settings, budget, states, only, graph);
    }

    /**
     * Selects checks by name.
     *
     * @param text what their names contain, in any letter case
     * @return the changed options
     */
    public PoolOptions only(String text) {
        return new PoolOptions(settings, budget, maxStates, List.of(text), graph);
    }

    /**
     * Has the explorer write the graph of one scenario's distinct states, as DOT.
     *
     * @param file one that is new, or holds an earlier graph
     * @return the changed options
     */
    public PoolOptions graph(Path file) {
        return new PoolOptions(settings, budget, maxStates, only, file);
    }

    /**
     * Sets who submits in the scenario.
     *
     * @param threads the submitting threads
     * @param tasksEach the tasks of each
     * @return the changed options
     */
    public PoolOptions submitters(int threads, int tasksEach) {
        return with(builder -> builder.submitters(threads).tasks(tasksEach));
    }

    /**
     * Sets the pool's sizes in the scenario.
     *
     * @param core the core size
     * @param max the maximum size
     * @return the changed options
     */
    public PoolOptions sizes(int core, int max) {
        return with(builder -> builder.core(core).max(max));
    }

    /**
     * Sets the queue in the scenario.
     *
     * @param capacity 0 for a direct hand-off, and {@link Integer#MAX_VALUE} for no bound
     * @return the changed options
     */
    public PoolOptions queue(int capacity) {
        return with(builder -> builder.queue(capacity));
    }

    /**
     * Sets how the scenario shuts down.
     *
     * @param kind the calls
     * @return the changed options
     */
    public PoolOptions shutdown(Shutdown kind) {
        return with(builder -> builder.shutdown(Scenario.Shutdown.valueOf(kind.name())));
    }

    /**
     * Lets threads fail to be made or started in the scenario.
     *
     * @param count the most failures
     * @return the changed options
     */
    public PoolOptions threadFailures(int count) {
        return with(builder -> builder.threadFailures(count));
    }

    /**
     * Lets core workers time out in the scenario.
     *
     * @return the changed options
     */
    public PoolOptions coreTimeout() {
        return with(builder -> builder.coreTimeout(true));
    }

    /**
     * Has one more thread of the scenario resize the pool.
     *
     * @param core the new core size
     * @param max the new maximum size
     * @return the changed options
     */
    public PoolOptions resize(int core, int max) {
        return with(builder -> builder.resize(new Scenario.Sizes(core, max)));
    }

    /** Null for the matrix. */
    @Nullable
    Scenario scenario() {
        Scenario.Builder builder = Scenario.builder();
        settings.forEach(setting -> setting.accept(builder));
        return settings.isEmpty() ? null : builder.build();
    }

    private PoolOptions with(Consumer<Scenario.Builder> setting) {
        return new PoolOptions(
                Stream.concat(settings.stream(), Stream.of(setting)).toList(), budget, maxStates, only, graph);
    }
}
