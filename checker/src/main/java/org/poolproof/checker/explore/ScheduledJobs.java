package org.poolproof.checker.explore;

import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.ScheduledProgram;

/** The scenarios of the scheduled pool. {@code max} is the most workers that it may ever have. */
final class ScheduledJobs {
    private ScheduledJobs() {}

    static List<Job> quick() {
        return jobs(
                // Waking the right worker.
                "core=1 max=1 far immediate",
                "core=2 max=2 immediate=2 meet",
                "core=2 max=2 immediate=2 meet prestarted",
                "core=0 max=1 soon immediate",
                "core=2 max=2 periodic",
                // Scheduling against each shutdown.
                "core=0 max=1 soon shutdownNow",
                "core=1 max=1 soon dropDelayed shutdown",
                "core=1 max=1 far dropDelayed shutdown",
                // Cancelling.
                "core=0 max=1 far cancel removeOnCancel",
                "core=1 max=1 farPeriodic cancel removeOnCancel",
                "core=1 max=1 far cancel shutdownNow",
                "core=1 max=1 far cancel shutdown",
                "core=1 max=1 far soon cancel cancelsOnlyFar removeOnCancel",
                // A full heap.
                "core=0 max=1 soon heapFailures=2",
                "core=1 max=1 periodic heapFailures",
                "core=1 max=1 soon heapFailures shutdownNow",
                "core=1 max=1 far dropDelayed heapFailures shutdown",
                // A periodic task's return to the queue, against each shutdown and a change of policy.
                "core=1 max=1 periodic shutdownNow",
                "core=1 max=1 farPeriodic shutdown",
                "core=1 max=1 periodic keepPeriodic shutdown",
                "core=1 max=1 farPeriodic keepPeriodic shutdownThenChangePolicy");
    }

    static List<Job> deeper() {
        return jobs(
                "core=1 max=1 far shutdownThenChangePolicy",
                "core=1 max=1 farPeriodic cancel keepPeriodic shutdown",
                "core=1 max=1 farPeriodic cancel shutdownNow",
                "core=0 max=1 soon threadFailures=2 shutdown",
                "core=2 max=2 periodic keepPeriodic shutdown",
                "core=1 max=1 far changePolicy shutdown",
                "core=1 max=1 farPeriodic keepPeriodic changePolicy shutdown",
                "core=1 max=1 periodic shutdown shutdownNow");
    }

    private static List<Job> jobs(String... scripts) {
        return Stream.of(scripts).map(ScheduledJobs::job).toList();
    }

    private static Job job(String text) {
        String clock = "The clock moves only when a timed wait expires.";
        Job job = Script.of(text).poolJob("scheduled pool", ScheduledProgram.class, clock);
        // The one documented promise here is that a running pool rejects nothing, and a thread failure lifts it.
        return text.contains("Failures") ? job : job.alsoAsDocumented();
    }
}
