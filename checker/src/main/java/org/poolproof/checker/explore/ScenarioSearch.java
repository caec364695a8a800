package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.UserPool;
import org.poolproof.checker.explore.driver.UserPoolProgram;
import org.poolproof.checker.explore.driver.Variant;
import org.poolproof.checker.replay.Confirmation;
import org.poolproof.checker.replay.PoolCast;
import org.poolproof.checker.replay.Replayer;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Results;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.search.Allowance;
import org.poolproof.explorer.search.Exploration;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.search.Watch;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Subject;

/** Runs scenarios one after another on one thread, and turns what each finds into a check. */
final class ScenarioSearch {

    private final int number;
    private final Classes classes;
    private final ExploreOptions options;
    private final Examiner examiner;
    private final Allowance allowance;
    private final Results results;
    private final Replayer replayer;

    private boolean cutShort;

    ScenarioSearch(
            int number,
            Classes classes,
            ExploreOptions options,
            Examiner examiner,
            Allowance allowance,
            Results results,
            Replayer replayer) {
        this.replayer = replayer;
        this.number = number;
        this.classes = classes;
        this.options = options;
        this.examiner = examiner;
        this.allowance = allowance;
        this.results = results;
    }

    Classes classes() {
        return classes;
    }

    /** Whether the latest scenario ran out of time or memory. */
    boolean wasCutShort() {
        return cutShort;
    }

    /** The scenario's own check, and then those of any questions. */
    List<Check> run(ScenarioCheck planned) {
        cutShort = false;
        Watch watch = new Progress(planned.name, results, this::objection);
        World world = options.world();
        Variant variant = planned.variant();
        List<Object> changes = new ArrayList<>();
        if (variant != null && variant.has(UserPoolProgram.Feature.LONG_TASKS)) {
            // A first search, whatever its verdict, finds how many tasks the pool can run at once.
            Set<String> seen = new Exploration(planned.subject(world), world.reductions(), null, options.stateLimit())
                    .run(classes, watch)
                    .outcomes();
            IntStream.iterate(Scenario.MAX_TASKS, tasks -> tasks > 0, tasks -> tasks - 1)
                    .mapToObj(UserPool.Together::new)
                    .filter(together -> seen.contains(together.outcome()))
                    .findFirst()
                    .ifPresent(changes::add);
        }
        long start = System.nanoTime();
        while (true) {
            if (variant != null) {
                changes.add(0, variant.keeping(examiner.facts()));
            }
            Subject subject = planned.subject(
                    world.preferring(options.pool().equals(PoolSpec.JDK) ? Subject.Memory.SC : planned.memory),
                    changes.toArray());
            Confirmation confirmation = replayer.confirming(PoolCast.of(subject), classes, watch);
            try {
                SearchResult searched = confirmation.search(new Exploration(
                        subject,
                        world.reductions(),
                        examiner.questions(planned),
                        options.stateLimit(),
                        world.tactics()));
                double seconds = (System.nanoTime() - start) / 1e9;
                return examiner
                        .checks(
                                planned,
                                searched,
                                seconds,
                                (result, conjectures) -> checkOf(planned, result, conjectures, seconds))
                        .stream()
                        .map(confirmation::conclude)
                        .toList();
            } catch (UserConjecture.ReadsMore more) {
                // The states so far do not tell a fact that a conjecture has turned out to read.
            } finally {
                allowance.release(number);
            }
        }
    }

    private @Nullable String objection(long bytes) {
        String objection = allowance.objection(number, bytes);
        cutShort |= objection != null;
        return objection;
    }

    private Check checkOf(ScenarioCheck planned, SearchResult searched, List<Conjecture> conjectures, double seconds) {
        List<String> invariants = new ArrayList<>(
                planned.invariants.stream().sorted().map(Invariant::label).toList());
        if (planned.asDocumented) {
            invariants.add(Invariant.AS_DOCUMENTED);
        }
        conjectures.forEach(conjecture -> invariants.add(conjecture.name()));
        List<String> notes = new ArrayList<>();
        if (searched.transitions() > 0) {
            notes.add(String.format(
                    Locale.ROOT,
                    "%,d states and %,d transitions, in %,d kB.",
                    searched.states(),
                    searched.transitions(),
                    searched.bytes() >> 10));
        }
        notes.addAll(planned.notes);

        notes.addAll(searched.notes());
        Check.Draft draft = Check.of(
                        Layer.EXPLORE, planned.name, invariants, options.repeat(planned.arguments, conjectures))
                .measured(seconds, searched.states())
                .notes(notes);
        if (searched.trace() != null) {
            return draft.violated(searched.violated(), searched.trace());
        }
        if (searched.reason() != null) {
            return draft.inconclusive(searched.reason() + UserMatrix.adviceOn(searched.reason(), options.pool()));
        }
        List<String> missed = options.required().stream()
                .filter(each -> planned.impossible.contains(each)
                        || (options.scenario() != null && !planned.invariants.contains(each)))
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
