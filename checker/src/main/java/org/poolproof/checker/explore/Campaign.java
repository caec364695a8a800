package org.poolproof.checker.explore;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.replay.Replayer;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Results;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.search.Allowance;

/**
 * Works through a list of scenarios in order, on a few threads. A required scenario that does not finish is inconclusive. Any
 * other is a bonus of the budget: if time or memory cuts it short, a note says so.
 */
final class Campaign {
    private static final int MAX_LANES = 4;
    private static final int NAMES_IN_A_NOTE = 3;

    private final Deque<ScenarioCheck> pending;
    private final Predicate<ScenarioCheck> isRequired;
    private final boolean failFast;
    private final Results results;
    private final Coverage coverage = new Coverage();
    private final List<String> notRun = new ArrayList<>();
    private int passed;
    private int reported;
    private long states;
    private @Nullable Throwable crash;

    Campaign(List<ScenarioCheck> checks, Predicate<ScenarioCheck> isRequired, boolean failFast, Results results) {
        pending = new ArrayDeque<>(checks);
        this.isRequired = isRequired;
        this.failFast = failFast;
        this.results = results;
    }

    void run(ClassFiles files, ExploreOptions options, Examiner examiner, @Nullable Duration time, Replayer replayer)
            throws InterruptedException {
        int lanes = Math.min(Math.min(MAX_LANES, Runtime.getRuntime().availableProcessors()), pending.size());
        Allowance allowance = new Allowance(time, lanes);
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < lanes; number++) {
            Classes classes = new Classes(files, options.pool().isUsers() ? Libraries.USERS : Libraries.OURS);
            ScenarioSearch lane = new ScenarioSearch(number, classes, options, examiner, allowance, results, replayer);
            Thread thread = new Thread(() -> work(lane, examiner, allowance), "explore-" + number);
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((dead, failure) -> noteCrash(failure, allowance));
            thread.start();
            threads.add(thread);
        }
        boolean whole;
        try {
            for (Thread thread : threads) {
                thread.join();
            }
            whole = !allowance.isCancelled();
        } finally {
            allowance.cancel();
        }
        conclude(options.scenario() == null && options.pool().factory() == null);
        examiner.conclude(whole);
    }

    private void work(ScenarioSearch lane, Examiner examiner, Allowance allowance) {
        for (ScenarioCheck planned; (planned = next(allowance)) != null; ) {
            List<Check> checks = lane.run(planned);
            boolean cancelled = allowance.isCancelled();
            boolean counts = record(planned, checks.get(0), lane.wasCutShort(), allowance);
            checks.stream()
                    .skip(1)
                    .filter(check -> !cancelled && (counts || check.trace() != null))
                    .forEach(examiner::report);
        }
        coverage.add(lane.classes());
    }

    private synchronized @Nullable ScenarioCheck next(Allowance allowance) {
        while (!pending.isEmpty() && allowance.isOutOfTime() && !isRequired.test(pending.getFirst())) {
            notRun.add(pending.removeFirst().name);
        }
        return allowance.isCancelled() ? null : pending.pollFirst();
    }

    /** Returns whether the scenario counts. */
    private synchronized boolean record(ScenarioCheck planned, Check check, boolean cutShort, Allowance allowance) {
        if (allowance.isCancelled()) {
            return false;
        }
        if (cutShort && check.verdict() == Verdict.INCONCLUSIVE && !isRequired.test(planned)) {
            results.note("Begun but not finished, so not counted: " + planned.name + ": " + check.reason() + ".");
            return false;
        }
        results.add(Allowance.explain(check));
        reported++;
        if (check.verdict().passed()) {
            passed++;
            states += check.count();
        } else if (failFast && check.verdict() == Verdict.VIOLATED) {
            allowance.cancel();
        }
        return true;
    }

    private synchronized void noteCrash(Throwable failure, Allowance allowance) {
        crash = crash == null ? failure : crash;
        allowance.cancel();
    }

    /** {@code isOurMatrix} says whether these scenarios were meant to reach every line of core. */
    private synchronized void conclude(boolean isOurMatrix) {
        if (crash instanceof RuntimeException failure) {
            throw failure;
        }
        if (crash != null) {
            throw new IllegalStateException("the explorer failed: " + crash, crash);
        }
        if (passed > 1) {
            results.note(
                    String.format(Locale.ROOT, "%d scenarios were exhausted, with %,d states in all.", passed, states));
        }
        if (!notRun.isEmpty()) {
            List<String> first = notRun.subList(0, Math.min(NAMES_IN_A_NOTE, notRun.size()));
            results.note(String.format(
                    Locale.ROOT,
                    "The budget did not reach %,d larger scenarios. The next would be: %s.",
                    notRun.size(),
                    String.join("; ", first)));
        }
        if (isOurMatrix && passed > 0 && passed == reported) {
            coverage.sentences().forEach(results::note);
        }
    }
}
