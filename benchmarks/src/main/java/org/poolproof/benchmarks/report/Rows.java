package org.poolproof.benchmarks.report;

import static org.poolproof.benchmarks.report.Target.above;
import static org.poolproof.benchmarks.report.Target.atLeast;
import static org.poolproof.benchmarks.report.Target.atMost;
import static org.poolproof.benchmarks.workload.Contender.FORK_JOIN;
import static org.poolproof.benchmarks.workload.Contender.JBOSS;
import static org.poolproof.benchmarks.workload.Contender.JCTOOLS;
import static org.poolproof.benchmarks.workload.Contender.JDK;
import static org.poolproof.benchmarks.workload.Contender.JDK_ARRAY;
import static org.poolproof.benchmarks.workload.Contender.JDK_CACHED;
import static org.poolproof.benchmarks.workload.Contender.JETTY;
import static org.poolproof.benchmarks.workload.Contender.POOLPROOF_BOUNDED;
import static org.poolproof.benchmarks.workload.Contender.POOLPROOF_CACHED;
import static org.poolproof.benchmarks.workload.Contender.POOLPROOF_LINKED;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.poolproof.benchmarks.workload.Backlog;
import org.poolproof.benchmarks.workload.Bursts;
import org.poolproof.benchmarks.workload.CpuUse;
import org.poolproof.benchmarks.workload.DueTimers;
import org.poolproof.benchmarks.workload.FreshPool;
import org.poolproof.benchmarks.workload.RoundTrip;
import org.poolproof.benchmarks.workload.Scaling;
import org.poolproof.benchmarks.workload.Timers;

/** What is compared with what, and the targets. */
final class Rows {
    private Rows() {}

    static List<Row> all() {
        return Stream.of(
                        bursts(1, atLeast(1.5)),
                        bursts(4, atLeast(0.8)),
                        others(),
                        fresh(1, atLeast(1.5)),
                        fresh(4, above(1)),
                        lateness(),
                        scaling())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Row> bursts(int producers, Target againstForkJoin) {
        Trial ours = Trial.of(Bursts.class, "tiny", Metric.SCORE).producers(producers);
        String name = "burst" + producers;
        String what = "Tiny tasks, " + producers + (producers == 1 ? " producer" : " producers") + ", M/s: ";
        return List.of(
                new Row(name + "-jdk", what + "JDK", ours, ours.on(JDK), atLeast(2.5)),
                new Row(name + "-jboss", what + "jboss-threads", ours, ours.on(JBOSS), above(1)),
                new Row(name + "-jetty", what + "Jetty", ours, ours.on(JETTY), above(1)),
                new Row(name + "-forkjoin", what + "`ForkJoinPool`", ours, ours.on(FORK_JOIN), againstForkJoin),
                new Row(name + "-jctools", what + "bare JCTools queue", ours, ours.on(JCTOOLS), null),
                new Row(
                        name + "-bounded",
                        what + "bounded, JDK with `ArrayBlockingQueue`",
                        ours.on(POOLPROOF_BOUNDED),
                        ours.on(JDK_ARRAY),
                        null),
                new Row(
                        name + "-linked",
                        what + "both with `LinkedBlockingQueue`",
                        ours.on(POOLPROOF_LINKED),
                        ours.on(JDK),
                        atLeast(1)));
    }

    private static List<Row> others() {
        Trial cached = Trial.of(Bursts.class, "handedOff", Metric.SCORE).on(POOLPROOF_CACHED);
        Trial longer = Trial.of(Bursts.class, "tenMicroseconds", Metric.SCORE);
        Trial monitored = Trial.of(Bursts.class, "monitored", Metric.SCORE);
        Trial latency = Trial.of(RoundTrip.class, "oneAtATime", Metric.MEDIAN_SAMPLE);
        Trial allocation = Trial.of(Bursts.class, "tiny", Metric.BYTES_ALLOCATED);
        Trial trickle = Trial.of(CpuUse.class, "trickle", Metric.READING);
        Trial backlog = Trial.of(Backlog.class, "cost", Metric.READING);
        Trial memory = Trial.of(Backlog.class, "memory", Metric.READING).with("tasks", 10_000_000);
        return List.of(
                new Row("cached", "Cached pool, M/s: JDK", cached, cached.on(JDK_CACHED), atLeast(1)),
                againstJdk("longer", "Tasks of 10 microseconds, M/s", longer, atLeast(1)),
                againstJdk("monitored", "Tiny tasks while a thread polls the statistics, M/s", monitored, atLeast(1.5)),
                againstJdk("latency", "One task at a time, median microseconds", latency, atMost(0.2)),
                alone("allocation", "Bytes allocated for an `execute`", allocation, atMost(8)),
                alone("cpu-idle", "CPU when idle, ms/s", Trial.of(CpuUse.class, "idle", Metric.READING), atMost(0)),
                againstJdk("cpu-trickle", "CPU at 1,000 tasks a second, ms/s", trickle, atMost(1.25)),
                timers("timers-100k", 100_000, atLeast(2)),
                timers("timers-1m", 1_000_000, atLeast(1.5)),
                // The aim is the same cost. The margin is for noise.
                new Row(
                        "backlog-cost",
                        "Backlog of 10 million, ns a task: backlog of 1 million",
                        backlog.with("tasks", 10_000_000),
                        backlog.with("tasks", 1_000_000),
                        atMost(1.1)),
                alone("backlog-memory", "Backlog of 10 million, % of its memory held once drained", memory, atMost(1)));
    }

    private static Row timers(String name, int pending, Target target) {
        Trial ours = Trial.of(Timers.class, "scheduleAndCancel", Metric.SCORE).with("pending", pending);
        return againstJdk(
                name, String.format(Locale.ROOT, "Schedule and cancel, %,d pending, M/s", pending), ours, target);
    }

    private static List<Row> fresh(int producers, Target againstForkJoin) {
        Trial ours = Trial.of(FreshPool.class, "wholeLife", Metric.READING).with("producers", producers);
        String name = "fresh" + producers;
        String what = "A fresh pool, " + producers + (producers == 1 ? " producer" : " producers") + ", M/s";
        return List.of(
                againstJdk(name + "-jdk", what, ours, atLeast(2.5)),
                new Row(name + "-forkjoin", what + ": `ForkJoinPool`", ours, ours.on(FORK_JOIN), againstForkJoin));
    }

    private static List<Row> lateness() {
        Trial ours = Trial.of(DueTimers.class, "lateness", Metric.READING);
        return Stream.of(50, 99)
                .map(percentile -> againstJdk(
                        "due-p" + percentile,
                        "Lateness of timers, " + percentile + "th percentile, microseconds",
                        ours.with("percentile", percentile),
                        atMost(1)))
                .toList();
    }

    private static List<Row> scaling() {
        return Stream.of(
                        tenfold("purge", "purge", "`purge`, ns a task", 1_000_000),
                        tenfold("refusal", "refusal", "A refusal after a `remove`, ns", 1_000_000),
                        tenfold("remove", "removeHead", "`remove` of the head with a decorator, ns", 200_000),
                        tenfold("blocked", "blockedSubmitters", "Blocked submitters, CPU ns a task", 256),
                        tenfold("timer", "firstTimer", "The first timer to fall due, ns", 1_000_000),
                        tenfold("start", "startWorker", "The start of a worker, ns", 1_900))
                .flatMap(List::stream)
                .toList();
    }

    /** A cost at ten times its usual size, beside the JDK's and beside itself at the usual size. */
    private static List<Row> tenfold(String name, String method, String cost, int usual) {
        Trial small = Trial.of(Scaling.class, method, Metric.READING).with("size", usual);
        Trial large = small.with("size", 10 * usual);
        String what = String.format(Locale.ROOT, "%s, at %,d: ", cost, 10 * usual);
        return List.of(
                new Row("scale-" + name + "-jdk", what + "JDK", large, large.on(JDK), null),
                new Row("scale-" + name, what + "a tenth of that", large, small, atMost(2)));
    }

    private static Row againstJdk(String name, String workload, Trial ours, Target target) {
        return new Row(name, workload + ": JDK", ours, ours.on(JDK), target);
    }

    private static Row alone(String name, String workload, Trial ours, Target target) {
        return new Row(name, workload, ours, null, target);
    }
}
