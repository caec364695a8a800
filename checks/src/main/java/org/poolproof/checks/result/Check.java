package org.poolproof.checks.result;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check. Start one with {@link #of}.
 *
 * @param name unique within its layer, and the same from run to run
 * @param invariants the names it checks
 * @param violated the names it refuted
 * @param count obligations, states, invocations or samples
 * @param trace the counterexample of a violation, or the witness of a pass that has one
 * @param reason why it is inconclusive
 * @param repeat the arguments of the {@code poolproof} command that runs this check again
 * @param outcomes what a stress test saw, and how often; or what a search can reach
 * @param notes anything else that a reader should know, such as what was not checked; a sentence each
 * @param outOfTime whether it is inconclusive because the budget was spent
 * @param replay what came of forcing the counterexample on a real JVM; null if that was not tried
 */
public record Check(
        Layer layer,
        String name,
        Verdict verdict,
        List<String> invariants,
        List<String> violated,
        double seconds,
        long count,
        @Nullable Trace trace,
        @Nullable String reason,
        List<String> repeat,
        List<Outcome> outcomes,
        List<String> notes,
        boolean outOfTime,
        @Nullable Replayed replay) {
    /**
     * One result that a test or a program can end with.
     *
     * @param count the samples that showed it; 0 in a search, which takes none
     * @param grade jcstress's, such as {@code acceptable}, {@code interesting}, {@code forbidden} or {@code undeclared}
     */
    public record Outcome(
            String id,
            boolean allowed,
            long count,
            String description,
            @Nullable String grade) {
        public Outcome(String id, boolean allowed, long count, String description) {
            this(id, allowed, count, description, null);
        }

        /** The grade, or else whether it is allowed. */
        public String expectation() {
            return grade != null ? grade : allowed ? "allowed" : "forbidden";
        }
    }

    /** Whether a note, beginning {@code Not proved:}, names a part of its invariants that it leaves to other layers. */
    public boolean provesOnlyAPart() {
        return notes.stream().anyMatch(note -> note.startsWith("Not proved:"));
    }

    /** The verdict of some checks of a layer, taken together. */
    public static Verdict weakest(Layer layer, List<Check> checks) {
        return Stream.of(Verdict.VIOLATED, Verdict.INCONCLUSIVE)
                .filter(verdict -> checks.stream().anyMatch(check -> check.verdict == verdict))
                .findFirst()
                .orElse(layer.pass());
    }

    /** The same result, with another command to repeat it. */
    public Check withRepeat(List<String> words) {
        return redraft(words).finish(verdict, violated, trace, reason);
    }

    /** The same result. If it is inconclusive, the budget is to blame. */
    public Check forLackOfTime() {
        Draft draft = redraft(repeat);
        draft.outOfTime = verdict == Verdict.INCONCLUSIVE && replay == null;
        return draft.finish(verdict, violated, trace, reason);
    }

    /**
     * The same result, after its counterexample was forced on a real JVM. One that the JVM did not follow is no evidence.
     *
     * @param account what was seen, or why not; it becomes the first note
     * @param followed its trace, or another to the same violation
     */
    public Check replayed(Replayed outcome, String account, @Nullable Trace followed) {
        Draft draft = redraft(repeat);
        draft.replay = outcome;
        draft.notes = Stream.concat(Stream.of("Replay " + outcome.label() + ": " + account), notes.stream())
                .toList();
        String diverged = "a real JVM did not follow the counterexample, which is a fault of Poolproof's";
        return outcome == Replayed.DIVERGED
                ? draft.finish(Verdict.INCONCLUSIVE, List.of(), followed, diverged)
                : draft.finish(verdict, violated, followed, reason);
    }

    /** This check without its verdict and the evidence for it. */
    private Draft redraft(List<String> repeat) {
        Draft draft = of(layer, name, invariants, repeat).measured(seconds, count);
        draft.outOfTime = outOfTime;
        draft.replay = replay;
        return draft.outcomes(outcomes).notes(notes);
    }

    /** Names a check, whose verdict is still to come. */
    public static Draft of(Layer layer, String name, List<String> invariants, List<String> repeat) {
        return new Draft(layer, name, invariants, repeat);
    }

    /** A check that is under way. Each verdict asks for the evidence that it needs. */
    public static final class Draft {
        private final Layer layer;
        private final String name;
        private List<String> invariants;
        private final List<String> repeat;
        private double seconds;
        private long count;
        private List<Outcome> outcomes = List.of();
        private List<String> notes = List.of();
        private boolean outOfTime;
        private @Nullable Replayed replay;

        private Draft(Layer layer, String name, List<String> invariants, List<String> repeat) {
            this.layer = layer;
            this.name = name;
            this.invariants = List.copyOf(invariants);
            this.repeat = List.copyOf(repeat);
        }

        public Draft measured(double seconds, long count) {
            this.seconds = seconds;
            this.count = count;
            return this;
        }

        public Draft outcomes(List<Outcome> outcomes) {
            this.outcomes = List.copyOf(outcomes);
            return this;
        }

        public Draft notes(List<String> notes) {
            this.notes = List.copyOf(notes);
            return this;
        }

        /** The layer's pass; but a check that counted nothing has checked nothing, and is inconclusive. */
        public Check passed() {
            return count > 0 ? finish(layer.pass(), List.of(), null, null) : inconclusive("it checked nothing");
        }

        /** The pass of a check that looked for a run, and found this one. */
        public Check witnessed(Trace witness) {
            return finish(layer.pass(), List.of(), witness, null);
        }

        /** What it refutes, it has checked, whether it set out to or not. */
        public Check violated(List<String> refuted, Trace trace) {
            invariants = Stream.concat(invariants.stream(), refuted.stream())
                    .distinct()
                    .toList();
            return finish(Verdict.VIOLATED, List.copyOf(refuted), trace, null);
        }

        public Check inconclusive(String reason) {
            return finish(Verdict.INCONCLUSIVE, List.of(), null, reason);
        }

        private Check finish(Verdict verdict, List<String> refuted, @Nullable Trace trace, @Nullable String reason) {
            return new Check(
                    layer,
                    name,
                    verdict,
                    invariants,
                    refuted,
                    seconds,
                    count,
                    trace,
                    reason,
                    repeat,
                    outcomes,
                    notes,
                    outOfTime,
                    replay);
        }
    }
}
