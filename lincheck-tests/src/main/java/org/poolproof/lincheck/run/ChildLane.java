package org.poolproof.lincheck.run;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.child.ChildExit;
import org.poolproof.checks.child.ChildJvm;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.lincheck.meter.LincheckCheck;

/** Runs some checks, one after another, in a child JVM. If a check takes its JVM down, the rest get a new one. */
final class ChildLane implements Callable<ChildLane> {
    /** What the lanes of one run share. */
    record Run(PoolSpec pool, RunOptions options, Results results, Deadline deadline, AtomicBoolean violated) {
        boolean isCalledOff() {
            return options.failFast() && violated.get();
        }
    }

    /** Lincheck ends an invocation that hangs by itself. This is for a JVM that no longer can. */
    private static final Duration LONGEST_QUICK_CHECK = Duration.ofMinutes(5);

    /** Lets the child finish the invocation that it is in at the deadline, and report. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** Below this, the optimising compiler costs more time than it saves. */
    private static final Duration WORTH_OPTIMISING = Duration.ofMinutes(3);

    private final Run run;
    private final String name;
    private final Map<String, LincheckCheck> pending = new LinkedHashMap<>();
    private @Nullable LincheckCheck underWay;
    private Duration begunAt = Duration.ZERO;

    ChildLane(Run run, String name, List<LincheckCheck> checks) {
        this.run = run;
        this.name = name;
        checks.forEach(check -> pending.put(check.name(), check));
    }

    /** Returns once each check is reported, or the run is called off. */
    @Override
    public ChildLane call() throws InterruptedException {
        for (int child = 1; !pending.isEmpty() && !run.isCalledOff(); child++) {
            if (run.deadline().hasPassed()) {
                giveUp("the budget ran out before this check began");
                break;
            }
            int before = pending.size();
            ChildExit exit = child(name + "-" + child + ".log").run();
            if (run.isCalledOff()) {
                break;
            }
            boolean outOfTime = run.deadline().hasPassed();
            if (underWay != null) {
                double seconds = run.deadline().spent().minus(begunAt).toMillis() / 1e3;
                String reason = outOfTime ? "the budget ran out during this check" : exit.describe();
                report(run.deadline()
                        .explain(underWay.draft().measured(seconds, 0).inconclusive(reason)));
            } else if (pending.size() == before && !outOfTime) {
                giveUp(exit.describe());
            }
        }
        return this;
    }

    private void giveUp(String reason) {
        List.copyOf(pending.values())
                .forEach(check -> report(run.deadline().explain(check.draft().inconclusive(reason))));
    }

    private ChildJvm child(String log) {
        boolean quick = run.options().budget() == null;
        Duration left = run.deadline().left();
        Path folder = run.options().workDir().toAbsolutePath();
        Duration limit = quick ? LONGEST_QUICK_CHECK.multipliedBy(pending.size()) : left.plus(GRACE);
        boolean deep = !quick && limit.compareTo(WORTH_OPTIMISING) > 0;
        ChildJvm child = new ChildJvm(LincheckChild.class.getName(), folder.resolve(log), limit)
                .classPath(run.options().classPath())
                .jvmOptions(List.of(
                        "-Xmx2g",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=" + (deep ? 4 : 1),
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+EnableDynamicAgentLoading",
                        "-Djdk.attach.allowAttachSelf=true",
                        // It warns of every lambda and record whose fields it cannot read.
                        "-Dlincheck.logLevel=ERROR",
                        // Lincheck unpacks a jar there, and never deletes it.
                        "-Djava.io.tmpdir=" + folder))
                .arguments(List.of(
                        run.pool().encode(),
                        quick
                                ? LincheckChild.NO_DEADLINE
                                : Instant.now().plus(left).toString(),
                        folder.toString()))
                .arguments(List.copyOf(pending.keySet()))
                .onLine(this::hear)
                .stopWhen(run::isCalledOff);
        return quick ? child.silenceLimit(LONGEST_QUICK_CHECK) : child;
    }

    private void hear(String line) {
        Message message = Message.of(line);
        if (message == null) {
            return;
        }
        if (message.result() != null) {
            report(message.result());
        } else {
            underWay = pending.get(message.check());
            begunAt = run.deadline().spent();
            run.results().progress(message.check());
        }
    }

    private void report(Check check) {
        underWay = null;
        if (pending.remove(check.name()) != null) {
            run.results().add(check.withRepeat(run.pool().repeat(Layer.LINCHECK, check.name())));
        }
        if (check.verdict() == Verdict.VIOLATED) {
            run.violated().set(true);
        }
    }
}
