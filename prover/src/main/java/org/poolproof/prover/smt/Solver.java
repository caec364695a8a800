package org.poolproof.prover.smt;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.UsageException;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.Term;

/** Turns obligations into SMT-LIB and has Z3 decide them. The text that is exported is the text that Z3 was given. */
public final class Solver implements AutoCloseable {
    /** How long one query may take when the layer has no budget. */
    private static final Duration QUICK_LIMIT = Duration.ofSeconds(5);

    private static final Term CASE = Term.variable("choice0");

    private final @Nullable Path exportTo;
    private final @Nullable Duration budget;
    private final Deadline deadline;
    private @Nullable Z3 z3;
    private @Nullable String loadFailure;

    /** One part of an obligation: wherever {@code premise} holds, so must {@code goal}. */
    public record Case<T>(T subject, Formula premise, Formula goal) {}

    /** Values for which one case's premise holds and its goal does not. */
    public record Example<T>(Case<T> of, Map<String, Long> values) {
        public T subject() {
            return of.subject();
        }

        /** The value of a constant or a variable. One that the query does not mention is free, and taken as 0. */
        public long valueOf(Term term) {
            Long constant = term.constant();
            return constant != null ? constant : values.getOrDefault(term.smt(), 0L);
        }
    }

    public Solver(@Nullable Path exportTo, @Nullable Duration budget) {
        this.exportTo = exportTo;
        this.budget = budget;
        deadline = Deadline.after(budget);
    }

    /** Nothing if none of these paths can be taken; else undecided, for the reason why one is not followed. */
    public Obligations ruleOut(String name, Stream<SymbolicPath> unfollowed, Function<SymbolicPath, Formula> premise) {
        List<Case<String>> cases = unfollowed
                .map(path -> new Case<>(path.detail(), premise.apply(path), Formula.FALSE))
                .toList();
        Example<String> gap = cases.isEmpty() ? null : search(name + ".followed", cases);
        return gap == null ? Obligations.NOTHING : Obligations.undecided(gap.subject());
    }

    /** One of the cases, and values for which its premise holds; or an {@link Inconclusive} if none can. */
    public <T> Example<T> example(String name, List<Case<T>> cases) {
        return exampleOf(cases, requireSatisfiable(name, oneOf(cases, Case::premise)));
    }

    private static <T> Formula oneOf(List<Case<T>> cases, Function<Case<T>, Formula> when) {
        List<Formula> parts = new ArrayList<>();
        cases.forEach(part -> parts.add(CASE.equalTo(Term.of(parts.size())).and(when.apply(part))));
        return Formula.any(parts);
    }

    private static <T> Example<T> exampleOf(List<Case<T>> cases, Map<String, Long> values) {
        return new Example<>(cases.get(values.getOrDefault(CASE.smt(), 0L).intValue()), values);
    }

    /** Values for which {@code premises} hold. */
    public Map<String, Long> requireSatisfiable(String name, Formula premises) {
        Map<String, Long> values = solve(name + ".premises", premises, true);
        if (values == null) {
            throw new Inconclusive("the premises of " + name + " can never hold, so it would be true vacuously");
        }
        return values;
    }

    /** For a lemma that a proof can do without. It is an obligation only if it holds. */
    public boolean isImpossible(String name, Formula formula) {
        return z3().solve(name, formula, timeLeft(name)) == null && solve(name, formula, false) == null;
    }

    /** A counterexample to an obligation, or null if there is none, as there is none if its premises cannot hold. */
    public <T> @Nullable Example<T> search(String name, List<Case<T>> cases) {
        Map<String, Long> values =
                solve(name, oneOf(cases, part -> part.premise().and(part.goal().not())), false);
        return values == null ? null : exampleOf(cases, values);
    }

    private @Nullable Map<String, Long> solve(String name, Formula formula, boolean shouldHold) {
        export(name, formula, shouldHold);
        return z3().solve(name, formula, timeLeft(name));
    }

    public Deadline deadline() {
        return deadline;
    }

    /** The time for one query, or an {@link Inconclusive} if there is none left. */
    public Duration timeLeft(String name) {
        if (Thread.currentThread().isInterrupted()) {
            throw new Inconclusive("interrupted before " + name);
        }
        Duration left = budget == null ? QUICK_LIMIT : deadline.left();
        if (left.toMillis() <= 0) {
            throw new Inconclusive("the time budget ran out before " + name);
        }
        return left;
    }

    private void export(String name, Formula formula, boolean shouldHold) {
        if (exportTo == null) {
            return;
        }
        Path file = exportTo.resolve(name.replaceAll("[^\\p{L}\\p{N}_.-]", ".") + ".smt2");
        String expectation = shouldHold ? "sat: the premises can hold" : "unsat: there is no counterexample";
        try {
            Files.createDirectories(exportTo);
            Files.writeString(
                    file, "; expect " + expectation + "\n(set-logic QF_BV)\n" + formula.script() + "(check-sat)\n");
        } catch (IOException e) {
            throw new UsageException("--smt: cannot write " + file + ": " + e);
        }
    }

    private Z3 z3() {
        if (z3 == null && loadFailure == null) {
            try {
                z3 = new Z3();
            } catch (LinkageError e) {
                loadFailure = String.valueOf(e.getCause() == null ? e : e.getCause());
            }
        }
        if (z3 == null) {
            throw new Inconclusive("Z3 does not load on this platform: " + loadFailure);
        }
        return z3;
    }

    @Override
    public void close() {
        if (z3 != null) {
            z3.close();
        }
    }
}
