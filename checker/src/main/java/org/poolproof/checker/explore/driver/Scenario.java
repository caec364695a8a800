package org.poolproof.checker.explore.driver;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Labelled;
import org.poolproof.checks.run.UsageException;

/**
 * A bounded use of a pool. Start one with {@link #builder()}, which holds the defaults.
 *
 * @param tasks how many tasks each submitter gives to the pool
 * @param queue the queue's capacity: 0 for a direct hand-off, or {@link #UNBOUNDED}
 * @param threadFailures how many thread creations or starts may fail
 * @param heapFailures how many allocations may throw {@code OutOfMemoryError}
 * @param resize the sizes that one more thread gives to the pool at any moment; null for no such thread
 */
public record Scenario(
        int submitters,
        int tasks,
        int core,
        int max,
        int queue,
        Shutdown shutdown,
        int threadFailures,
        int heapFailures,
        boolean coreTimeout,
        @Nullable Sizes resize,
        boolean growFirst,
        boolean blockingSubmit) {

    public static final int UNBOUNDED = Integer.MAX_VALUE;

    /** The most threads, workers included, that may be alive at once. */
    public static final int MAX_THREADS = 24;

    /** The most tasks in one scenario: they are named A to Z. */
    public static final int MAX_TASKS = 26;

    /** Which shutdown calls race the submitters, each from a thread of its own. */
    public enum Shutdown implements Labelled {
        NONE,
        GRACEFUL,
        NOW,
        BOTH;

        public boolean graceful() {
            return this == GRACEFUL || this == BOTH;
        }

        public boolean now() {
            return this == NOW || this == BOTH;
        }
    }

    /** A core size and a maximum size. */
    public record Sizes(int core, int max) {
        /** Reads {@code CORE,MAX}. */
        public static Sizes parse(String text) {
            String[] parts = text.split(",", -1);
            String expected = "--resize takes CORE,MAX, such as 1,2, not '" + text + "'";
            if (parts.length != 2) {
                throw new UsageException(expected);
            }
            return new Sizes(number(parts[0], expected), number(parts[1], expected));
        }

        @Override
        public String toString() {
            return core + "," + max;
        }
    }

    public Scenario {
        atLeast("--submitters", submitters, 1);
        atLeast("--tasks", tasks, 1);
        checkSizes("--core", core, "--max", max);
        atLeast("--queue", queue, 0);
        atLeast("--thread-failures", threadFailures, 0);
        atLeast("--heap-failures", heapFailures, 0);
        if (resize != null) {
            checkSizes("the core size of --resize", resize.core(), "the maximum of --resize", resize.max());
        }
        long allTasks = (long) submitters * tasks;
        long workers = Math.max(max, resize == null ? 0 : resize.max());
        long threads = submitters
                + Math.min(workers, resize == null ? allTasks : workers)
                + (shutdown.graceful() ? 1 : 0)
                + (shutdown.now() ? 1 : 0)
                + (resize == null ? 0 : 1);
        if (threads > MAX_THREADS) {
            throw new UsageException(
                    "this scenario has " + threads + " threads, workers included; the limit is " + MAX_THREADS);
        }
        if (allTasks > MAX_TASKS) {
            throw new UsageException("this scenario has " + allTasks + " tasks; the limit is " + MAX_TASKS);
        }
    }

    public static Builder builder() {
        return new Builder();
    }

    /** A builder with the settings that most scenarios differ in. */
    public static Builder of(int submitters, int core, int max, int queue, Shutdown shutdown) {
        return builder().submitters(submitters).core(core).max(max).queue(queue).shutdown(shutdown);
    }

    /** Reads a capacity or {@code unbounded}. */
    public static int parseQueue(String text) {
        return text.strip().equalsIgnoreCase("unbounded")
                ? UNBOUNDED
                : number(text, "--queue takes a number or 'unbounded', not '" + text + "'");
    }

    public boolean needsOurBuilder() {
        return growFirst || blockingSubmit;
    }

    /** Whether a thread that shuts down goes on to wait for termination. That multiplies the states by ten or so. */
    public boolean awaitsTermination() {
        return submitters == 1 && tasks == 1 && core > 0 && resize == null;
    }

    /** The options that run this scenario again. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>(List.of("--submitters", Integer.toString(submitters)));
        if (tasks != 1) {
            words.addAll(List.of("--tasks", Integer.toString(tasks)));
        }
        words.addAll(List.of("--core", Integer.toString(core), "--max", Integer.toString(max)));
        words.addAll(List.of("--queue", queue == UNBOUNDED ? "unbounded" : Integer.toString(queue)));
        words.addAll(List.of("--shutdown", shutdown.label()));
        if (threadFailures != 0) {
            words.addAll(List.of("--thread-failures", Integer.toString(threadFailures)));
        }
        if (heapFailures != 0) {
            words.addAll(List.of("--heap-failures", Integer.toString(heapFailures)));
        }
        if (coreTimeout) {
            words.add("--core-timeout");
        }
        if (resize != null) {
            words.addAll(List.of("--resize", resize.toString()));
        }
        if (growFirst) {
            words.add("--grow-first");
        }
        if (blockingSubmit) {
            words.add("--blocking-submit");
        }
        return words;
    }

    /** The name in reports, such as {@code submitters=2 core=1 max=2 queue=1 shutdown=graceful}. */
    public String name() {
        return nameOf(arguments());
    }

    public static String nameOf(List<String> arguments) {
        return String.join("=", arguments).replace("=--", " ").substring(2);
    }

    private static void checkSizes(String coreName, int core, String maxName, int max) {
        atLeast(coreName, core, 0);
        atLeast(maxName, max, 1);
        if (core > max) {
            throw new UsageException(coreName + " (" + core + ") is above " + maxName + " (" + max + ")");
        }
    }

    private static void atLeast(String what, int value, int least) {
        if (value < least) {
            throw new UsageException(what + " must be at least " + least + ", not " + value);
        }
    }

    private static int number(String text, String otherwise) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            throw new UsageException(otherwise);
        }
    }

    /** Starts from 2 submitters of 1 task, core 1, max 2, queue 1 and a graceful shutdown. */
    public static final class Builder {
        private int submitters = 2;
        private int tasks = 1;
        private int core = 1;
        private int max = 2;
        private int queue = 1;
        private Shutdown shutdown = Shutdown.GRACEFUL;
        private int threadFailures;
        private int heapFailures;
        private boolean coreTimeout;
        private @Nullable Sizes resize;
        private boolean growFirst;
        private boolean blockingSubmit;

        private Builder() {}

        public Builder submitters(int submitters) {
            this.submitters = submitters;
            return this;
        }

        public Builder tasks(int tasks) {
            this.tasks = tasks;
            return this;
        }

        public Builder core(int core) {
            this.core = core;
            return this;
        }

        public Builder max(int max) {
            this.max = max;
            return this;
        }

        public Builder queue(int queue) {
            this.queue = queue;
            return this;
        }

        public Builder shutdown(Shutdown shutdown) {
            this.shutdown = shutdown;
            return this;
        }

        public Builder threadFailures(int threadFailures) {
            this.threadFailures = threadFailures;
            return this;
        }

        public Builder heapFailures(int heapFailures) {
            this.heapFailures = heapFailures;
            return this;
        }

        public Builder coreTimeout(boolean coreTimeout) {
            this.coreTimeout = coreTimeout;
            return this;
        }

        public Builder resize(@Nullable Sizes resize) {
            this.resize = resize;
            return this;
        }

        public Builder growFirst(boolean growFirst) {
            this.growFirst = growFirst;
            return this;
        }

        public Builder blockingSubmit(boolean blockingSubmit) {
            this.blockingSubmit = blockingSubmit;
            return this;
        }

        /** Refuses an impossible scenario with a {@link UsageException}. */
        public Scenario build() {
            return new Scenario(
                    submitters,
                    tasks,
                    core,
                    max,
                    queue,
                    shutdown,
                    threadFailures,
                    heapFailures,
                    coreTimeout,
                    resize,
                    growFirst,
                    blockingSubmit);
        }
    }
}
