package org.poolproof.checker.lincheck;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.child.ChildExit;
import org.poolproof.checks.child.ChildJvm;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.lincheck.LincheckCheck;
import org.poolproof.lincheck.Outcome;

/** Runs some checks, one after another, in a child JVM. If a check takes its JVM down, the rest get a new one. */
final class Lane {
    /** What the lanes of one run share. */
    record Run(
            PoolSpec pool,
            RunOptions options,
            Results results,
            @Nullable Instant deadline,
            AtomicBoolean violated) {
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
    private @Nullable String underWay;
    private long begunAt;

    Lane(Run run, String name, List<LincheckCheck> checks) {
        this.run = run;
        this.name = name;
        checks.forEach(check -> pending.put(check.name(), check));
    }

    void run() throws InterruptedException {
        for (int child = 1; !pending.isEmpty() && !run.isCalledOff(); child++) {
            if (isOutOfTime()) {
                giveUp("the budget ran out before this check began");
                return;
            }
            int before = pending.size();
            ChildExit exit = child(name + "-" + child + ".log").run();
            if (run.isCalledOff()) {
                return;
            }
            if (underWay != null) {
                String reason = isOutOfTime() ? "the budget ran out during this check" : exit.describe();
                report(underWay, (System.nanoTime() - begunAt) / 1e9, Outcome.inconclusive(0, reason));
            } else if (pending.size() == before && !isOutOfTime()) {
                giveUp(exit.describe());
            }
        }
    }

    private boolean isOutOfTime() {
        return run.deadline() != null && Instant.now().isAfter(run.deadline());
    }

    private void giveUp(String reason) {
        List.copyOf(pending.keySet()).forEach(check -> report(check, 0, Outcome.inconclusive(0, reason)));
    }

    private ChildJvm child(String log) {
        Instant deadline = run.deadline();
        Path folder = run.options().workDir().toAbsolutePath();
        Duration limit = deadline == null
                ? LONGEST_QUICK_CHECK.multipliedBy(pending.size())
                : Duration.between(Instant.now(), deadline).plus(GRACE);
        boolean deep = deadline != null && limit.compareTo(WORTH_OPTIMISING) > 0;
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
                        run.pool().encode(), deadline == null ? LincheckChild.NO_DEADLINE : deadline.toString()))
                .arguments(List.copyOf(pending.keySet()))
                .onLine(this::hear)
                .stopWhen(run::isCalledOff);
        return deadline == null ? child.silenceLimit(LONGEST_QUICK_CHECK) : child;
    }

    private void hear(String line) {
        Message message = Message.of(line);
        if (message == null) {
            return;
        }
        Outcome outcome = message.outcome();
        if (outcome == null) {
            underWay = message.check();
            begunAt = System.nanoTime();
            run.results().progress(message.check());
        } else {
            report(message.check(), message.seconds(), outcome);
        }
    }

    private void report(String checkName, double seconds, Outcome outcome) {
        underWay = null;
        LincheckCheck check = pending.remove(checkName);
        if (check == null) {
            return;
        }
        List<String> violated = Stream.ofNullable(outcome.violated()).toList();
        List<String> promises = Stream.concat(check.promises().stream(), violated.stream())
                .distinct()
                .toList();
        List<String> repeat = new ArrayList<>(List.of(Layer.LINCHECK.label()));
        repeat.addAll(run.pool().arguments());
        repeat.addAll(List.of("--only", checkName));
        Check.Draft draft = Check.of(Layer.LINCHECK, checkName, promises, repeat)
                .measured(Math.round(seconds * 1e3) / 1e3, outcome.invocations())
                .notes(keepAccount(checkName, outcome.account()));
        run.results()
                .add(
                        switch (outcome.kind()) {
                            case PASSED -> draft.passed();
                            case VIOLATED -> draft.violated(violated, traceOf(outcome));
                            case INCONCLUSIVE, STUCK ->
                                isOutOfTime()
                                        ? draft.inconclusive(outcome.sentence()).forLackOfTime()
                                        : draft.inconclusive(outcome.sentence());
                        });
        if (outcome.kind() == Outcome.Kind.VIOLATED) {
            run.violated().set(true);
        }
    }

    /** Lincheck's whole account runs to hundreds of wide lines, so it gets a file of its own. */
    private List<String> keepAccount(String checkName, @Nullable String account) {
        if (account == null) {
            return List.of();
        }
        Path file = run.options().workDir().resolve(checkName + ".txt");
        try {
            Files.writeString(file, account);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.of("Lincheck's whole account is in " + file + ".");
    }

    /** A race has its story. Otherwise Lincheck's short account serves, without the schedule unfolded. */
    private static Trace traceOf(Outcome outcome) {
        List<Trace.Step> steps = outcome.story().stream()
                .map(event -> new Trace.Step(event.thread(), event.what(), "", null, null, null, List.of()))
                .toList();
        String account = outcome.account();
        String text = account == null || !steps.isEmpty() ? null : account.split("Detailed trace:", 2)[0].strip();
        return new Trace(outcome.sentence(), steps, text);
    }
}
