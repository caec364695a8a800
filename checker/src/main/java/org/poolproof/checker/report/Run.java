package org.poolproof.checker.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Property;
import org.poolproof.checks.result.StateGraph;
import org.poolproof.checks.result.Verdict;

/**
 * All that a report says.
 *
 * @param version Poolproof's version
 * @param code a fingerprint of the classes under check and of the checker's own
 * @param parts one, or one for each shard of a merged report
 * @param graph what {@code --graph} asked for
 */
public record Run(
        String version,
        String code,
        List<RunPart> parts,
        List<Note> notes,
        List<Check> checks,
        List<MutantResult> faults,
        @Nullable StateGraph graph) {

    /** A fact about a whole layer, or about the run if {@code layer} is null. */
    public record Note(@Nullable Layer layer, String text) {}

    public Run {
        requireNonNull(version, "version");
        requireNonNull(code, "code");
        parts = List.copyOf(parts);
        notes = List.copyOf(notes);
        checks = List.copyOf(checks);
        faults = List.copyOf(faults);
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("a run has at least one part");
        }
    }

    /** A run passes only if it finished, checked something, and all of that passed. */
    public Status status() {
        if (count(Verdict.VIOLATED) + count(MutantResult.Status.SURVIVED) > 0) {
            return Status.VIOLATED;
        }
        boolean conclusive = count(Verdict.INCONCLUSIVE) + count(MutantResult.Status.INCONCLUSIVE) == 0
                && !(checks.isEmpty() && faults.isEmpty())
                && finished();
        return conclusive ? Status.PASSED : Status.INCONCLUSIVE;
    }

    boolean finished() {
        return parts.stream().allMatch(RunPart::finished);
    }

    long count(Verdict verdict) {
        return checksWith(verdict).size();
    }

    List<Check> checksWith(Verdict verdict) {
        return checks.stream().filter(check -> check.verdict() == verdict).toList();
    }

    long count(MutantResult.Status status) {
        return faults.stream().filter(fault -> fault.status() == status).count();
    }

    /** The layers that were asked for, strongest first. */
    List<Layer> layers() {
        return Stream.concat(
                        parts.stream().flatMap(part -> part.layers().stream()),
                        checks.stream().map(Check::layer))
                .distinct()
                .sorted()
                .toList();
    }

    /** Whether a fault was planted in a pool, or some check names one of a pool's invariants. */
    boolean isAboutAPool() {
        List<String> ofAPool = Property.labels(List.of(Invariant.values()));
        return !faults.isEmpty()
                || checks.stream()
                        .flatMap(check -> Stream.concat(check.invariants().stream(), check.violated().stream()))
                        .anyMatch(ofAPool::contains);
    }

    List<Check> checksOf(Layer layer) {
        return checks.stream().filter(check -> check.layer() == layer).toList();
    }

    double seconds() {
        return parts.stream().mapToDouble(RunPart::seconds).sum();
    }

    Run with(List<Check> otherChecks, List<MutantResult> otherFaults) {
        return new Run(version, code, parts, notes, otherChecks, otherFaults, graph);
    }
}
