package org.poolproof.checker.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.Scenario;
import picocli.CommandLine.Option;

/** The options that describe one scenario. Picocli calls a setter only for an option that is given. */
final class ScenarioOptions {
    private final Scenario.Builder builder = Scenario.builder();
    private boolean given;

    // Strings are parsed afterwards, because picocli would wrap a UsageException in words of its own.
    @Option(
            names = "--queue",
            paramLabel = "N|unbounded",
            order = 14,
            description = "Scenario: the queue's capacity; 0 is a direct hand-off. Default: 1.")
    @Nullable
    String queue;

    @Option(
            names = "--shutdown",
            paramLabel = "KIND",
            order = 15,
            description = "Scenario: none, graceful, now or both. Each call races from a thread of its own. Default:"
                    + " graceful.")
    @Nullable
    String shutdown;

    @Option(
            names = "--resize",
            paramLabel = "CORE,MAX",
            order = 18,
            description = "Scenario: one more thread gives the pool these sizes.")
    @Nullable
    String resize;

    @Option(
            names = "--submitters",
            paramLabel = "N",
            order = 10,
            description = "Scenario: submitting threads. Default: 2.")
    void submitters(int count) {
        scenario().submitters(count);
    }

    @Option(names = "--tasks", paramLabel = "N", order = 11, description = "Scenario: tasks for each. Default: 1.")
    void tasks(int count) {
        scenario().tasks(count);
    }

    @Option(names = "--core", paramLabel = "N", order = 12, description = "Scenario: the core size. Default: 1.")
    void core(int size) {
        scenario().core(size);
    }

    @Option(names = "--max", paramLabel = "N", order = 13, description = "Scenario: the maximum size. Default: 2.")
    void max(int size) {
        scenario().max(size);
    }

    @Option(
            names = "--thread-failures",
            paramLabel = "N",
            order = 16,
            description = "Scenario: up to N thread creations or starts fail, anywhere. Default: 0.")
    void threadFailures(int count) {
        scenario().threadFailures(count);
    }

    @Option(
            names = "--heap-failures",
            paramLabel = "N",
            order = 16,
            description = "Scenario: up to N allocations throw OutOfMemoryError, anywhere. Default: 0.")
    void heapFailures(int count) {
        scenario().heapFailures(count);
    }

    @Option(names = "--core-timeout", order = 17, description = "Scenario: core workers may time out.")
    void coreTimeout(boolean on) {
        scenario().coreTimeout(on);
    }

    @Option(names = "--grow-first", order = 19, description = "Scenario: our pool grows before it queues.")
    void growFirst(boolean on) {
        scenario().growFirst(on);
    }

    @Option(names = "--blocking-submit", order = 20, description = "Scenario: our pool's submitters wait for room.")
    void blockingSubmit(boolean on) {
        scenario().blockingSubmit(on);
    }

    /** The scenario; null if no option was given, which asks for the matrix. */
    @Nullable
    Scenario resolve(boolean canShutDown) {
        if (!canShutDown) {
            builder.shutdown(Scenario.Shutdown.NONE);
        }
        if (queue != null) {
            scenario().queue(Scenario.parseQueue(queue));
        }
        if (shutdown != null) {
            scenario().shutdown(Choice.of("--shutdown", shutdown, List.of(Scenario.Shutdown.values())));
        }
        if (resize != null) {
            scenario().resize(Scenario.Sizes.parse(resize));
        }
        return given ? builder.build() : null;
    }

    private Scenario.Builder scenario() {
        given = true;
        return builder;
    }
}
