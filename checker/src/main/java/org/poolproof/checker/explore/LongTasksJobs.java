package org.poolproof.checker.explore;

import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.LongTasksProgram;

/** The scenarios of our pool in which a task need never end. */
final class LongTasksJobs {
    private LongTasksJobs() {}

    static List<Job> quick() {
        return jobs(
                // Growth to the core size and no further, and past it when the queue is full.
                "submitters=3 tasks core=2 max=3 queue=unbounded",
                "submitters tasks=3 core=1 max=2 queue=1 prestarted",
                "submitters tasks=2 core=0 max=2 queue=unbounded",
                // Growing first, against a worker that takes a task or times out.
                "submitters tasks=2 core=1 max=2 queue=unbounded growFirst prestarted noTimeOuts",
                "submitters=2 tasks core=0 max=2 queue=unbounded growFirst",
                "submitters tasks=2 core=0 max=2 queue=unbounded growFirst",
                // New sizes for a backlog.
                "inTurn tasks=3 core=1 max=3 queue=unbounded newCore=3 newMax=3",
                "inTurn tasks=2 core=0 max=1 queue=unbounded newCore=0 newMax=2 growFirst",
                "inTurn tasks=2 core=1 max=1 queue=1 newCore=1 newMax=2",
                // Two waits for termination, each of which must end when its time is up.
                "submitters tasks core=1 max=1 queue=1 awaiters=2",
                "inTurn tasks core=1 max=1 queue=1 thenShutdown awaiters=2",
                // A blocked submitter, against room, a larger maximum and a shutdown.
                "submitters tasks=3 core=1 max=1 queue=1 blockingSubmit",
                "submitters tasks=2 core=1 max=1 queue=0 newCore=1 newMax=2 blockingSubmit",
                "submitters tasks=2 core=1 max=1 queue=0 blockingSubmit shutdownNow",
                "submitters=2 tasks core=1 max=1 queue=0 blockingSubmit occupied endlessTasks shutdownNow");
    }

    static List<Job> deeper() {
        return jobs(
                "submitters=2 tasks core=1 max=2 queue=unbounded growFirst prestarted",
                "submitters tasks=3 core=0 max=2 queue=unbounded growFirst",
                "submitters=3 tasks core=1 max=1 queue=1 blockingSubmit",
                "submitters=3 tasks core=1 max=2 queue=0 blockingSubmit");
    }

    private static List<Job> jobs(String... scripts) {
        return Stream.of(scripts)
                .map(text -> Script.of(text)
                        .with("longTasks")
                        .poolJob("long tasks", LongTasksProgram.class, "A task need never end.")
                        .alsoAsDocumented())
                .toList();
    }
}
