package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.UserPool;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Results;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.search.Allowance;
import org.poolproof.explorer.search.Conjecture;
import org.poolproof.explorer.search.Exploration;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.vm.Subject;

/** Runs jobs one after another on one thread, and turns what each finds into a check. */
final class Lane {

    private final int number;
    private final Classes classes;
    private final ExploreOptions options;
    private final @Nullable Conjecture conjecture;
    private final Allowance allowance;
    private final Results results;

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

    Check run(Job planned) {
        cutShort = false;
        Job job = planned.settings().containsKey("longTasks") && options.pool().isUsers()
                ? UserJobs.knowing(planned, outcomesOf(planned))
                : planned;
        Map<String, Object> settings = new HashMap<>(job.settings());
        settings.put("observed", conjecture == null ? 0 : 1);
        Exploration exploration = new Exploration(
                options.world()
                        .preferring(options.pool().isUsers() ? Subject.Memory.JAVA_IF_SMALL : Subject.Memory.SC)
                        .scenario(job.program(), settings),
                options.world().reductions(),
                conjecture,
                options.stateLimit(),
                options.world().tactics());
        long start = System.nanoTime();
        try {
            SearchResult searched = exploration.run(classes, watch(job));
            return checkOf(job, searched, (System.nanoTime() - start) / 1e9);
        } finally {
            allowance.release(number);
        }
    }

    /** What a job can come to, whatever its verdict. */
    private Set<String> outcomesOf(Job job) {
        return new Exploration(
                        options.world().scenario(job.program(), job.settings()),
                        options.world().reductions(),
                        null,
                        options.stateLimit())
                .run(classes, watch(job))
                .outcomes();
    }

    private Progress watch(Job job) {
        return new Progress(job.name(), results, this::objection);
    }

    private @Nullable String objection(long bytes) {
        String objection = allowance.objection(number, bytes);
        cutShort |= objection != null;
        return objection;
    }

    private Check checkOf(Job job, SearchResult searched, double seconds) {
        List<String> invariants = new ArrayList<>(
                job.invariants().stream().sorted().map(Invariant::label).toList());
        if (job.asDocumented()) {
            invariants.add(Invariant.AS_DOCUMENTED);
        }
        List<String> repeat = new ArrayList<>(List.of(Layer.EXPLORE.label()));
        repeat.addAll(options.pool().arguments());
        repeat.addAll(job.arguments());
        repeat.addAll(options.settings());
        if (conjecture != null) {
            invariants.add(conjecture.name());
            repeat.addAll(List.of("--invariant", conjecture.name()));
        }
        List<String> notes = new ArrayList<>();
        if (searched.transitions() > 0) {
            notes.add(String.format(
                    Locale.ROOT,
                    "%,d states and %,d transitions, in %,d kB.",
                    searched.states(),
                    searched.transitions(),
                    searched.bytes() >> 10));
        }
        notes.addAll(job.notes());

        notes.addAll(searched.notes());
        Check.Draft draft = Check.of(Layer.EXPLORE, job.name(), invariants, repeat)
                .measured(seconds, searched.states())
                .notes(notes);
        if (searched.trace() != null) {
            return draft.violated(searched.violated(), searched.trace());
        }
        if (searched.reason() != null) {
            return draft.inconclusive(searched.reason() + UserJobs.adviceOn(searched.reason(), options.pool()));
        }
        List<String> missed = options.required().stream()
                .filter(each -> job.settings().containsKey(UserJobs.unchecked(each))
                        || (options.scenario() != null && !job.invariants().contains(each)))
                .sorted()
                .map(Invariant::label)
                .toList();
        if (!missed.isEmpty()) {
            return draft.inconclusive("it is required to check " + String.join(", ", missed)
                    + ", and cannot on this pool; its notes say why");
        }
        return options.pool().isUsers() && !searched.outcomes().contains(UserPool.A_TASK_RAN)
                ? draft.inconclusive(
                        "no task ran in any interleaving, so a pass would say nothing. See that the pool accepts tasks with these sizes")
                : draft.passed();
    }
}
