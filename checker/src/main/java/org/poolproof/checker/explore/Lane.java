package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.Classes;
import org.poolproof.checker.explore.search.Conjecture;
import org.poolproof.checker.explore.search.Exploration;
import org.poolproof.checker.explore.search.Finding;
import org.poolproof.checker.explore.vm.Reductions;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Results;

/** Runs jobs one after another on one thread, and turns what each finds into a check. */
final class Lane {
    private static final long NANOS_BETWEEN_REPORTS = 200_000_000;

    private final int number;
    private final Classes classes;
    private final ExploreOptions options;
    private final @Nullable Conjecture conjecture;
    private final Allowance allowance;
    private final Results results;
    private long lastReport = System.nanoTime();
    private boolean cutShort;

    Lane(
            int number,
            Classes classes,
            ExploreOptions options,
            @Nullable Conjecture conjecture,
            Allowance allowance,
            Results results) {
        this.number = number;
        this.classes = classes;
        this.options = options;
        this.conjecture = conjecture;
        this.allowance = allowance;
        this.results = results;
    }

    Classes classes() {
        return classes;
    }

    /** Whether the latest job ran out of time or memory. */
    boolean wasCutShort() {
        return cutShort;
    }

    Check run(Job job) {
        Map<String, Object> settings = new HashMap<>(job.settings());
        settings.put("observed", conjecture == null ? 0 : 1);
        long maxStates = Objects.requireNonNullElse(options.maxStates(), Long.MAX_VALUE);
        Exploration exploration =
                new Exploration(job.program().getName(), settings, Reductions.ALL, conjecture, maxStates);
        long start = System.nanoTime();
        cutShort = false;
        try {
            Finding finding = exploration.run(classes, (states, depth, bytes) -> watch(job, states, depth, bytes));
            return checkOf(job, finding, (System.nanoTime() - start) / 1e9);
        } finally {
            allowance.release(number);
        }
    }

    private @Nullable String watch(Job job, long states, int depth, long bytes) {
        long now = System.nanoTime();
        if (now - lastReport > NANOS_BETWEEN_REPORTS) {
            lastReport = now;
            results.progress(String.format(
                    Locale.ROOT, "%s: %,d states, %d steps deep, %,d MB", job.name(), states, depth, bytes >> 20));
        }
        String objection = allowance.objection(number, bytes);
        cutShort |= objection != null;
        return objection;
    }

    private Check checkOf(Job job, Finding finding, double seconds) {
        List<String> invariants = new ArrayList<>();
        List<String> needWord = new ArrayList<>();
        for (Invariant invariant : Invariant.values()) {
            if (job.invariants().contains(invariant)) {
                boolean blind = Job.OF_THE_WORD.contains(invariant) && !finding.sawWord() && finding.transitions() > 0;
                (blind ? needWord : invariants).add(invariant.label());
            }
        }
        if (job.asDocumented()) {
            invariants.add(Invariant.AS_DOCUMENTED);
        }
        List<String> repeat = new ArrayList<>(List.of(Layer.EXPLORE.label()));
        repeat.addAll(options.pool().arguments());
        repeat.addAll(job.arguments());
        if (conjecture != null) {
            invariants.add(conjecture.name());
            repeat.addAll(List.of("--invariant", conjecture.name()));
        }
        List<String> notes = new ArrayList<>();
        if (finding.transitions() > 0) {
            notes.add(String.format(
                    Locale.ROOT,
                    "%,d states and %,d transitions, in %,d kB.",
                    finding.states(),
                    finding.transitions(),
                    finding.bytes() >> 10));
        }
        notes.addAll(job.notes());
        if (!needWord.isEmpty()) {
            notes.add("Not checked, since the pool has no ctl word: " + String.join(", ", needWord) + ".");
        }
        Check.Draft draft = Check.of(Layer.EXPLORE, job.name(), invariants, repeat)
                .measured(seconds, finding.states())
                .notes(notes);
        if (finding.trace() != null) {
            return draft.violated(finding.violated(), finding.trace());
        }
        if (finding.reason() != null) {
            return draft.inconclusive(finding.reason() + UserJobs.adviceOn(finding.reason(), options.pool()));
        }
        return needWord.isEmpty() || options.pool().factory() != null
                ? draft.passed()
                : draft.inconclusive("no field of the pool starts as the ctl word 0xE0000000, so it was not watched");
    }
}
