package org.poolproof.explorer.differential;

import java.time.Duration;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;

/**
 * What the explorer says of a program.
 *
 * @param hangs whether some run never ends
 * @param result of a search that a hang does not stop
 */
record Findings(boolean hangs, Result result) {
    static final long MAX_STATES = Long.getLong("differential.states", 20_000);

    static Findings of(Class<?> program, UnaryOperator<Explorer> settings) {
        Result strict = search(program, Sample.MUST_END, settings);
        String reason = strict.reason().orElse("");
        boolean hangs = strict.verdict() == Result.Verdict.VIOLATED
                && (reason.contains("no thread can go on") || reason.contains("never ends"));
        return new Findings(hangs, hangs ? search(program, Sample.MAY_HANG, settings) : strict);
    }

    /** A hang that rests on a model's taking a permit withdraws the model, which a search past hangs then keeps. */
    Findings pastHangs(Class<?> program) {
        return new Findings(hangs, search(program, Sample.MAY_HANG, UnaryOperator.identity()));
    }

    private static Result search(Class<?> program, String entry, UnaryOperator<Explorer> settings) {
        return settings.apply(Explorer.of(program, entry).maxStates(MAX_STATES))
                .timeLimit(Duration.ofMinutes(1))
                .run();
    }

    Set<String> outcomes() {
        return result.outcomes();
    }

    boolean usedModelOf(String name) {
        Pattern note = Pattern.compile("Models stood in for: .*\\b" + name + "\\b");
        return result.notes().stream().anyMatch(note.asPredicate());
    }

    /** The judgement, if there is one before any comparison. A generated program lets no exception escape. */
    Judgement objection(Sample sample) {
        if (hangs && !sample.mayHang()) {
            return Judgement.fault("a hang is reported, though no call can wait for ever");
        }
        return switch (result.verdict()) {
            case VIOLATED -> Judgement.fault("a right program is violated: " + result);
            case INCONCLUSIVE ->
                new Judgement(Judgement.Kind.INCONCLUSIVE, result.reason().orElseThrow());
            case EXHAUSTED -> null;
        };
    }
}
