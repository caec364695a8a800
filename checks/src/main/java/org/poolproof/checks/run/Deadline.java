package org.poolproof.checks.run;

import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;

/**
 * A budget that is being spent. Whoever divides time asks for a {@link #share} of what is left when each turn comes, so
 * that time which one turn leaves goes to those after it, and a slow machine shortens the turns, not the list of them.
 */
public final class Deadline {
    private static final Duration NO_LIMIT = Duration.ofNanos(Long.MAX_VALUE);

    private final LongSupplier nanoClock;
    private final long start;
    private final Duration budget;

    public Deadline(@Nullable Duration budget, LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        this.budget = budget == null ? NO_LIMIT : budget;
        start = nanoClock.getAsLong();
    }

    /** Starts to spend {@code budget}. With null it never passes. */
    public static Deadline after(@Nullable Duration budget) {
        return new Deadline(budget, System::nanoTime);
    }

    public Duration spent() {
        return Duration.ofNanos(nanoClock.getAsLong() - start);
    }

    public double secondsSpent() {
        return spent().toNanos() / 1e9;
    }

    /** Negative once it has passed. */
    public Duration left() {
        return budget.minus(spent());
    }

    public boolean hasPassed() {
        return spent().compareTo(budget) >= 0;
    }

    /** The part of the time left that falls to the first of those who are {@code waiting}, by their claims. */
    public <T> Duration share(List<T> waiting, ToLongFunction<T> claim) {
        return left().multipliedBy(claim.applyAsLong(waiting.get(0)))
                .dividedBy(waiting.stream().mapToLong(claim).sum());
    }

    /** The same for equal claims. */
    public Duration share(int waiting) {
        return left().dividedBy(waiting);
    }

    /** {@code check}, which has just ended; marked as {@link Check#outOfTime} if it is open and the time is up. */
    public Check explain(Check check) {
        return hasPassed() ? check.forLackOfTime() : check;
    }
}
