package org.poolproof.checks.result;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A planted fault, and what each layer made of it.
 *
 * @param name unique, and the same from run to run
 * @param sentence what was planted
 * @param invariant the name that it should break; null for a mechanical mutant
 * @param attempts one for each layer, in the layers' order; a layer that is left out counts as not run
 * @param equivalent why the change cannot alter behaviour, which excuses its survival; null for a real fault
 * @param repeat the arguments of the {@code poolproof} command that plants it again
 */
public record MutantResult(
        String name,
        String sentence,
        @Nullable String invariant,
        List<Attempt> attempts,
        @Nullable String equivalent,
        List<String> repeat) {
    /** How a layer, or all of them, fared against a fault. */
    public enum Status implements Labelled {
        CAUGHT,
        SURVIVED,
        INCONCLUSIVE,
        NOT_RUN,
        /** Only for a whole fault: no layer caught it, and there is a reason why none can. */
        EQUIVALENT
    }

    /**
     * One layer's run against the fault.
     *
     * @param detail the check that caught it and what that saw, or why the run is inconclusive
     * @param outOfTime whether it is inconclusive because the budget was spent
     */
    public record Attempt(
            Layer layer,
            Status status,
            double seconds,
            @Nullable String detail,
            boolean outOfTime) {
        public Attempt(Layer layer, Status status, double seconds, @Nullable String detail) {
            this(layer, status, seconds, detail, false);
        }
    }

    public MutantResult {
        List<Attempt> given = attempts;
        attempts = Stream.of(Layer.values())
                .map(layer -> given.stream()
                        .filter(attempt -> attempt.layer() == layer)
                        .findFirst()
                        .orElse(new Attempt(layer, Status.NOT_RUN, 0, null)))
                .toList();
        repeat = List.copyOf(repeat);
    }

    /** Caught if any layer caught it. It has survived only when every layer ran to its end and passed it. */
    public Status status() {
        if (attempts.stream().anyMatch(attempt -> attempt.status() == Status.CAUGHT)) {
            return Status.CAUGHT;
        }
        if (equivalent != null) {
            return Status.EQUIVALENT;
        }
        return attempts.stream().allMatch(attempt -> attempt.status() == Status.SURVIVED)
                ? Status.SURVIVED
                : Status.INCONCLUSIVE;
    }

    /** The same row, with another command to repeat it. */
    public MutantResult withRepeat(List<String> words) {
        return new MutantResult(name, sentence, invariant, attempts, equivalent, words);
    }

    public double seconds() {
        return attempts.stream().mapToDouble(Attempt::seconds).sum();
    }
}
