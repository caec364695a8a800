package org.poolproof.checker.explore;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.PoolFact;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.search.Answers;
import org.poolproof.explorer.search.Question;
import org.poolproof.explorer.search.Question.Kind;
import org.poolproof.explorer.search.Questions;
import org.poolproof.explorer.search.SearchResult;

/**
 * Puts a {@link Study} to each scenario, and turns the answers into checks. An invariant is part of its scenario's own
 * check, unless something else violates that. Any other question has a check of its own for each scenario; but over a
 * matrix there is one for a {@code --reachable}, since a witness in any scenario will do.
 */
final class Examiner {
    private static final String FAIRNESS =
            "A fair run gives turns to each thread that can always run. No time-out was taken to be sure to come, but those that other notes name.";

    private final ExploreOptions options;
    private final List<String> only;
    private final Results results;
    private final List<UserConjecture> conjectures;

    /** For each {@code --reachable} over a matrix, its check in each scenario. Guarded by this. */
    private final Map<UserConjecture, List<Check>> reached = new LinkedHashMap<>();

    /** {@code single} says whether only one scenario is to run. */
    Examiner(ExploreOptions options, boolean single, RunOptions run, ClassFiles files, Results results) {
        this.options = options;
        only = run.only().stream().flatMap(text -> Stream.of("--only", text)).toList();
        this.results = results;
        ClassLoader loader = files.loader(PoolState.class.getClassLoader(), Map.of());
        conjectures = options.study().conjectures().stream()
                .map(each -> new UserConjecture(each, options.layout(), loader, files))
                .toList();
        conjectures.stream()
                .filter(each -> !single && each.kind() == Kind.REACHABLE)
                .forEach(each -> reached.put(each, new ArrayList<>()));
        if (!reached.isEmpty() && !run.shard().equals(Shard.WHOLE)) {
            throw new UsageException(
                    "--reachable does not go with --shard over a matrix, since its witness may be in any shard");
        }
    }

    /** What a search has to keep, as far as is known. */
    List<PoolFact> facts() {
        List<PoolFact> facts = new ArrayList<>(options.study().graph() != null ? GraphFile.FACTS : List.of());
        conjectures.forEach(each -> facts.addAll(each.reads()));
        return facts;
    }

    /** Null if there are none, or the scenario has no pool. */
    @Nullable
    Questions questions(ScenarioCheck planned) {
        return planned.variant() == null || options.study().equals(Study.NONE)
                ? null
                : new Questions(conjectures, options.study().graph() != null);
    }

    /** The scenario's own check, which {@code own} makes of a result and the invariants that it speaks for, and then the others. */
    List<Check> checks(
            ScenarioCheck planned,
            SearchResult searched,
            double seconds,
            BiFunction<SearchResult, List<Conjecture>, Check> own) {
        if (questions(planned) == null) {
            if (!conjectures.isEmpty()) {
                results.note("No conjecture was tried on the scenarios that have no pool.");
            }
            return List.of(own.apply(searched, List.of()));
        }
        List<UserConjecture> within = conjectures.stream()
                .filter(each -> each.kind() == Kind.INVARIANT
                        && (searched.trace() == null || searched.violated().contains(each.name())))
                .toList();
        SearchResult result = within.stream()
                .map(each -> answer(each, searched))
                .filter(answer -> searched.trace() == null && (answer.trace() != null || answer.reason() != null))
                .findFirst()
                .orElse(searched);
        List<Check> checks = new ArrayList<>(List.of(
                own.apply(result, within.stream().map(each -> each.conjecture).toList())));
        for (UserConjecture each : conjectures) {
            if (!within.contains(each)) {
                checks.add(checkOf(each, planned, answer(each, searched), seconds));
            }
        }
        Path file = options.study().graph();
        if (file != null) {
            GraphFile.write(file, planned.name, options.layout(), searched, results);
        }
        return checks;
    }

    /** A search that could not begin has no answers, and says why. */
    private static SearchResult answer(Question question, SearchResult searched) {
        Answers answers = searched.answers();
        return answers != null
                ? Objects.requireNonNull(answers.results().get(question))
                : SearchResult.stopped(
                        searched.states(),
                        Objects.requireNonNullElse(searched.reason(), "the set-up ends in a violation"));
    }

    private Check checkOf(UserConjecture question, ScenarioCheck planned, SearchResult answer, double seconds) {
        List<String> notes = new ArrayList<>(question.kind() == Kind.EVENTUALLY ? List.of(FAIRNESS) : List.of());
        notes.addAll(answer.notes());
        Check.Draft draft = draft(question, planned.name + ": " + question.name(), planned.arguments)
                .measured(seconds, answer.states())
                .notes(notes);
        Trace trace = answer.trace();
        if (answer.reason() != null) {
            return draft.inconclusive(answer.reason());
        }
        if (question.kind() != Kind.REACHABLE) {
            return trace == null ? draft.passed() : draft.violated(answer.violated(), trace);
        }
        return trace == null
                ? unreached(draft, question, "this scenario")
                : draft.witnessed(new Trace(
                        question.name() + " has a witness in " + planned.name + ": " + trace.summary(),
                        trace.steps(),
                        null));
    }

    private Check.Draft draft(UserConjecture question, String name, List<String> scenario) {
        return Check.of(
                Layer.EXPLORE, name, List.of(question.name()), options.repeat(scenario, List.of(question.conjecture)));
    }

    private static Check unreached(Check.Draft draft, Question question, String where) {
        return draft.violated(
                List.of(question.name()), new Trace("it is false in every state of " + where + ".", List.of(), null));
    }

    /** Reports a question's check, or keeps it for {@link #conclude}. */
    synchronized void report(Check check) {
        reached.entrySet().stream()
                .filter(entry -> check.invariants().contains(entry.getKey().name()))
                .findFirst()
                .ifPresentOrElse(entry -> entry.getValue().add(check), () -> results.add(check));
    }

    /** Reports each {@code --reachable} over a matrix; {@code whole} unless that was stopped early. */
    synchronized void conclude(boolean whole) {
        reached.forEach((question, checks) -> {
            Check.Draft draft = draft(question, question.name(), only)
                    .measured(0, checks.stream().mapToLong(Check::count).sum());
            Check witness = checks.stream()
                    .filter(check -> check.verdict().passed())
                    .min(Comparator.comparing((Check check) -> Objects.requireNonNull(check.trace())
                                    .steps()
                                    .size())
                            .thenComparing(Check::name))
                    .orElse(null);
            if (witness != null) {
                results.add(draft.notes(witness.notes()).witnessed(Objects.requireNonNull(witness.trace())));
            } else if (whole
                    && !checks.isEmpty()
                    && checks.stream().allMatch(check -> check.verdict() == Verdict.VIOLATED)) {
                results.add(unreached(draft, question, "the " + checks.size() + " scenarios that ran"));
            } else {
                results.add(draft.inconclusive(
                        "no state that was searched meets it, but not every scenario was exhausted"));
            }
        });
    }
}
