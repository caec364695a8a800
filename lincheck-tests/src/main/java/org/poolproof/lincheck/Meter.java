package org.poolproof.lincheck;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jetbrains.kotlinx.lincheck.LinCheckerKt;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.strategy.LincheckFailure;
import org.jetbrains.kotlinx.lincheck.strategy.ManagedDeadlockFailure;
import org.jetbrains.kotlinx.lincheck.strategy.ManagedLivelockFailure;
import org.jetbrains.kotlinx.lincheck.strategy.TimeoutFailure;
import org.jetbrains.lincheck.datastructures.Options;
import org.jetbrains.lincheck.datastructures.verifier.LinearizabilityVerifier;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;
import org.jspecify.annotations.Nullable;

/**
 * Runs Lincheck for one check, counts the invocations that it really makes, and ends it when the effort is spent. It
 * does both from the verifier, which is the only code that Lincheck calls between two invocations.
 */
final class Meter {
    /** How much longer than usual a check may search for a situation that it has not met. */
    private static final int PATIENCE = 4;

    private static @Nullable Meter running;

    private final long start = System.nanoTime();
    private final Effort effort;
    private final long wanted;
    private long invocations;
    private boolean cutShort;

    private Function<Class<?>, Verifier> verifiers = LinearizabilityVerifier::new;
    private BooleanSupplier enough = () -> true;

    Meter(Effort effort, int usual) {
        this.effort = effort;
        wanted = (long) Math.ceil(usual * effort.share());
    }

    /** Replaces the linearizability verifier. */
    void verifyWith(Verifier verifier) {
        verifiers = specification -> verifier;
    }

    /** Runs until {@code enough} says so, the time limit passes, or no schedule is left. Returns the failure, if any. */
    <O extends Options<O, ?>> @Nullable LincheckFailure run(O options, Class<?> operations, BooleanSupplier enough) {
        this.enough = enough;
        running = this;
        // Minimising would run the verifier again, and an end called from there would swallow the failure.
        options.minimizeFailedScenario(false);
        options.verifier(CountingVerifier.class);
        try {
            LincheckFailure failure = LinCheckerKt.checkImpl(options, operations);
            if (failure != null) {
                invocations++;
            }
            return failure;
        } catch (Enough spent) {
            return null;
        } finally {
            running = null;
        }
    }

    long invocations() {
        return invocations;
    }

    boolean hasMadeUsual() {
        return invocations >= wanted;
    }

    boolean hasLostPatience() {
        return invocations * effort.share() >= PATIENCE * wanted;
    }

    boolean hasDeepened() {
        return hasRunFor(effort.deepen());
    }

    private boolean hasRunFor(Duration time) {
        return Duration.ofNanos(System.nanoTime() - start).compareTo(time) >= 0;
    }

    /** The outcome of a run with no failure. */
    Outcome withoutFailure() {
        if (cutShort && !hasMadeUsual()) {
            return Outcome.inconclusive(
                    invocations, "the budget ran out after " + invocations + " of " + wanted + " invocations");
        }
        return Outcome.passed(invocations);
    }

    /** Whether the model checker saw that no thread can get any further. It uses no clock for that. */
    static boolean isHang(LincheckFailure failure) {
        return failure instanceof ManagedDeadlockFailure || failure instanceof ManagedLivelockFailure;
    }

    /** The outcome of a failure that may not be the checked code's. A loaded machine, too, can cause a time-out. */
    Outcome unjudged(LincheckFailure failure) {
        String reason = failure instanceof TimeoutFailure
                ? "an invocation did not end in time: a thread hangs where Lincheck cannot see, or the machine stalled"
                : "Lincheck could not run an invocation";
        return Outcome.stuck(invocations, reason, accountOf(failure));
    }

    /** Lincheck cannot print a schedule once its last thread has been garbage-collected. The failure stands. */
    static String accountOf(LincheckFailure failure) {
        try {
            return failure.toString();
        } catch (IndexOutOfBoundsException e) {
            return "Lincheck could not print this schedule.";
        }
    }

    private void countPass() {
        invocations++;
        cutShort = hasRunFor(effort.limit());
        if (cutShort || enough.getAsBoolean()) {
            throw new Enough();
        }
    }

    /** Is made by Lincheck, from its class. */
    public static final class CountingVerifier implements Verifier {
        private final Meter meter = requireNonNull(running);
        private final Verifier verifier;

        public CountingVerifier(Class<?> specification) {
            verifier = meter.verifiers.apply(specification);
        }

        @Override
        public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
            boolean right = verifier.verifyResults(scenario, results);
            if (right) {
                meter.countPass();
            }
            return right;
        }
    }

    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
