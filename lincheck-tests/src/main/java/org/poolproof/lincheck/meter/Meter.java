package org.poolproof.lincheck.meter;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Property;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.run.Deadline;

/**
 * Runs Lincheck for one check, counts the invocations that it really makes, and ends it when the effort is spent. It
 * does both from the verifier, which is the only code that Lincheck calls between two invocations.
 */
public final class Meter {
    /** How much longer than usual a check may search for a situation that it has not met. */
    private static final int PATIENCE = 4;

    private static @Nullable Meter running;

    private static boolean threadsAreLeft;

    private final LincheckCheck check;
    private final Path workDir;
    private final Deadline limit;
    private final Effort effort;
    private final long wanted;
    private long invocations;
    private boolean cutShort;

    private Function<Class<?>, Verifier> verifiers = LinearizabilityVerifier::new;
    private BooleanSupplier enough = () -> true;

    public Meter(LincheckCheck check, int usual, Effort effort, Path workDir) {
        this.check = check;
        this.workDir = workDir;
        limit = Deadline.after(effort.limit());
        this.effort = effort;
        wanted = (long) Math.ceil(usual * effort.share());
    }

    /** Whether a check has left threads that may still be running, so that this JVM is unfit for another. */
    public static boolean hasLeftThreads() {
        return threadsAreLeft;
    }

    /** Replaces the linearizability verifier. */
    public void verifyWith(Verifier verifier) {
        verifiers = specification -> verifier;
    }

    /** Runs until {@code enough} says so, the time limit passes, or no schedule is left. Returns the failure, if any. */
    public <O extends Options<O, ?>> @Nullable LincheckFailure run(
            O options, Class<?> operations, BooleanSupplier enough) {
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

    public long invocations() {
        return invocations;
    }

    public boolean hasMadeUsual() {
        return invocations >= wanted;
    }

    public boolean hasLostPatience() {
        return invocations * effort.share() >= PATIENCE * wanted;
    }

    public boolean hasDeepened() {
        return limit.spent().compareTo(effort.deepen()) >= 0;
    }

    public Check.Draft draft() {
        return check.draft().measured(limit.secondsSpent(), invocations);
    }

    /** The result of a run with no failure. */
    public Check withoutFailure() {
        return cutShort && !hasMadeUsual()
                ? draft().inconclusive("the budget ran out after " + invocations + " of " + wanted + " invocations")
                        .forLackOfTime()
                : draft().passed();
    }

    /** A race has its story. Otherwise Lincheck's short account serves, without the schedule unfolded. */
    public Check violated(Property promise, String sentence, List<Trace.Step> story, LincheckFailure failure) {
        String account = accountOf(failure);
        String text = story.isEmpty() ? account.split("Detailed trace:", 2)[0].strip() : null;
        return draftWith(account).violated(List.of(promise.label()), new Trace(sentence, story, text));
    }

    /** Whether the model checker saw that no thread can get any further. It uses no clock for that. */
    public static boolean isHang(LincheckFailure failure) {
        return failure instanceof ManagedDeadlockFailure || failure instanceof ManagedLivelockFailure;
    }

    /** The result of a failure that may not be the checked code's. A loaded machine, too, can cause a time-out. */
    public Check unjudged(LincheckFailure failure) {
        String reason = failure instanceof TimeoutFailure
                ? "an invocation did not end in time: a thread hangs where Lincheck cannot see, or the machine stalled"
                : "Lincheck could not run an invocation";
        return stuck(reason, failure);
    }

    public Check stuck(String reason, LincheckFailure failure) {
        threadsAreLeft = true;
        return draftWith(accountOf(failure)).inconclusive(reason);
    }

    /** Lincheck's whole account runs to hundreds of wide lines, so it gets a file of its own. */
    private Check.Draft draftWith(String account) {
        try {
            Path file = Files.writeString(workDir.resolve(check.name() + ".txt"), account);
            return draft().notes(List.of("Lincheck's whole account is in " + file + "."));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lincheck cannot print a schedule once its last thread has been garbage-collected. The failure stands. */
    private static String accountOf(LincheckFailure failure) {
        try {
            return failure.toString();
        } catch (IndexOutOfBoundsException e) {
            return "Lincheck could not print this schedule.";
        }
    }

    private void countPass() {
        invocations++;
        cutShort = limit.hasPassed();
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
