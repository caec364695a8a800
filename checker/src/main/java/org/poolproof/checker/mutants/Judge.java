package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult.Attempt;
import org.poolproof.checks.result.MutantResult.Status;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;

/**
 * Decides what one layer makes of one planted fault.
 *
 * <p>It is <i>caught</i> if a check is violated with the fault and passes without it. It has <i>survived</i> if the
 * layer's quick set passes, or all of it that {@link RequiredChecks} asks for. Anything else, such as a crash or a time-out, is inconclusive.
 */
final class Judge {
    /**
     * A layer's attempt.
     *
     * @param catcher the check that caught the fault, to try first on similar ones
     * @param violation the result of that check
     */
    record Ruling(
            Attempt attempt,
            @Nullable CheckSelection catcher,
            @Nullable Check violation) {}

    private final Runner runner;
    private final RequiredChecks scope;

    /** What checks gave without any fault, by layer and name. */
    private final Map<String, Check> controls = new HashMap<>();

    Judge(Runner runner, RequiredChecks scope) {
        this.runner = runner;
        this.scope = scope;
    }

    /** Tries {@code hints} first. They can only bring a catch forward: without one, the whole scope runs. */
    Ruling rule(MutantRow row, Layer layer, List<CheckSelection> hints) throws InterruptedException {
        MutatedClasses mutated = row.mutated;
        if (layer == Layer.PROVE && !mutated.changesCore()) {
            return uncaught(layer, Status.SURVIVED, 0, "the prover reads only core");
        }
        if (layer == Layer.PROVE && Weakenings.isOne(row.mutant)) {
            return uncaught(layer, Status.SURVIVED, 0, "the prover assumes sequential consistency");
        }
        List<CheckSelection> required = scope.of(row.mutant, layer);
        if (required.isEmpty()) {
            return uncaught(layer, Status.SURVIVED, 0, "no scenario reaches its line");
        }
        long start = System.nanoTime();
        List<Check> results = new ArrayList<>();
        for (CheckSelection checks :
                Stream.concat(hints.stream(), required.stream()).distinct().toList()) {
            List<Check> found = runner.run(checks, mutated.classPath(), mutated.workDir());
            results.addAll(required.contains(checks) ? found : List.of());
            Optional<Check> violation = mostTelling(found, row.mutant.invariant());
            if (violation.isPresent()) {
                return confirm(violation.get(), checks, mutated, secondsSince(start));
            }
        }
        Check undecided = first(results, Verdict.INCONCLUSIVE).orElse(null);
        return undecided == null
                ? uncaught(layer, Status.SURVIVED, secondsSince(start), "all " + results.size() + " checks pass")
                : uncaught(
                        layer, Status.INCONCLUSIVE, secondsSince(start), undecided.name() + ": " + undecided.reason());
    }

    private Ruling confirm(Check violation, CheckSelection among, MutatedClasses mutated, double seconds)
            throws InterruptedException {
        Layer layer = among.layer();
        CheckSelection catcher = among.narrowedTo(violation.name());
        Check control = control(violation, catcher, mutated);
        if (control == null || !control.verdict().passed()) {
            String without =
                    control == null ? "did not run" : "is " + control.verdict().label();
            String cause = control == null || control.reason() == null ? "" : ": " + control.reason();
            return uncaught(
                    layer,
                    Status.INCONCLUSIVE,
                    seconds,
                    violation.name() + " is violated with the fault, but " + without + " without it" + cause);
        }
        Trace trace = violation.trace();
        String detail = String.join(" and ", violation.violated()) + " refuted by " + violation.name()
                + (trace == null ? "" : ": " + trace.summary());
        return new Ruling(new Attempt(layer, Status.CAUGHT, seconds, detail), catcher, violation);
    }

    /**
     * The proofs of a mutant of {@code core} that pass what the explorer has refuted, or that the budget cut off before they
     * could. A proof that leaves running for ever open does not contradict a livelock.
     */
    List<Check> doubtfulProofs(MutatedClasses mutated, Check violation) throws InterruptedException {
        List<String> theorems = Stream.of(Invariant.values())
                .map(Invariant::label)
                .filter(violation.violated()::contains)
                .map(label -> "induction/" + label)
                .toList();
        if (theorems.isEmpty() || !mutated.changesCore()) {
            return List.of();
        }
        Trace trace = violation.trace();
        boolean livelock = trace != null && trace.isLivelock();
        return runner
                .run(new CheckSelection(Layer.PROVE, theorems, null), mutated.classPath(), mutated.workDir())
                .stream()
                .filter(proof ->
                        proof.outOfTime() || (proof.verdict().passed() && !(livelock && proof.provesOnlyAPart())))
                .toList();
    }

    private @Nullable Check control(Check violation, CheckSelection catcher, MutatedClasses mutated)
            throws InterruptedException {
        Check known = controls.get(keyOf(violation));
        // An inconclusive control may have met a busy machine, and is worth another run.
        if (known == null || known.verdict() == Verdict.INCONCLUSIVE) {
            runner.run(catcher, mutated.original(), mutated.workDir())
                    .forEach(check -> controls.merge(keyOf(check), check, Judge::worse));
        }
        return controls.get(keyOf(violation));
    }

    /** A check that was once violated without any fault stays violated. */
    private static Check worse(Check earlier, Check later) {
        return earlier.verdict() == Verdict.VIOLATED ? earlier : later;
    }

    private static String keyOf(Check check) {
        return check.layer().label() + " " + check.name();
    }

    /** A violation of the declared invariant, or else any. */
    private static Optional<Check> mostTelling(List<Check> checks, @Nullable String declared) {
        return checks.stream()
                .filter(check -> declared != null && check.violated().contains(declared))
                .findFirst()
                .or(() -> first(checks, Verdict.VIOLATED));
    }

    private static Optional<Check> first(List<Check> checks, Verdict verdict) {
        return checks.stream().filter(check -> check.verdict() == verdict).findFirst();
    }

    private Ruling uncaught(Layer layer, Status status, double seconds, String detail) {
        boolean outOfTime = status == Status.INCONCLUSIVE && runner.isSpent();
        return new Ruling(new Attempt(layer, status, seconds, detail, outOfTime), null, null);
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
