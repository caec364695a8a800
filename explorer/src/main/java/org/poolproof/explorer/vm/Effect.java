package org.poolproof.explorer.vm;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;

/** What one path through a step does. */
public final class Effect {
    /** The objects that it changed or shared. */
    public final Part[] objects;

    /** How many objects it shared. */
    public final int created;

    /** The thread afterwards, unless it {@link #ends}, and then those that it started. */
    public final Part[] threads;

    public final boolean ends;

    /** Whether it may never happen, as with a time-out or a spurious wake-up. */
    public final boolean optional;

    public final boolean timeOut;

    /** Whether it takes a lock as part of a longer step. */
    public final boolean tookLock;

    /** Whether it may change which instants the state refers to. */
    public final boolean changesTime;

    /** Whether it went one of two ways that the clock allows. */
    public final boolean decidesByTime;

    /** Where a timed wait expired that is taken to be sure to. */
    public final @Nullable String reliedOn;

    /** What it decided by without knowing it. */
    public final @Nullable String guess;

    /** The model that did something which the real class may not be able to. */
    public final @Nullable GuestClass liberty;

    /** Its access that could be in a data race, while those are looked for. */
    public final @Nullable Touch touch;

    /** What it reported. */
    public final List<String> outcomes;

    /** How its choices went. */
    public final int[] choices;

    /** A {@link Failure} or an {@code Unsupported}, if the path ended in one. */
    public final @Nullable RuntimeException stop;

    private final boolean onlyReads;

    Effect(
            Step step,
            List<Part> objects,
            int created,
            List<Part> threads,
            boolean ends,
            @Nullable RuntimeException stop) {
        this.objects = objects.toArray(new Part[0]);
        this.created = created;
        this.threads = threads.toArray(new Part[0]);
        this.ends = ends;
        this.optional = step.optional;
        this.timeOut = step.timeOut;
        this.tookLock = step.tookLock;
        this.changesTime = step.changesTime;
        this.decidesByTime = step.decidesByTime;
        this.reliedOn = step.reliedOn;
        this.guess = step.guess;
        this.touch = step.touch;
        this.liberty = step.liberty;
        this.outcomes = List.copyOf(step.outcomes);
        this.choices = step.choices();
        this.stop = stop;
        onlyReads = objects.isEmpty() && stop == null && !changesTime && threads.size() == (ends ? 0 : 1);
    }

    /** Whether it changes nothing but its own thread, which may end. */
    public boolean onlyReads() {
        return onlyReads;
    }

    boolean repeats(Effect other) {
        return stop == null
                && other.stop == null
                && ends == other.ends
                && optional == other.optional
                && timeOut == other.timeOut
                && outcomes.equals(other.outcomes)
                && (other.guess == null || guess != null)
                && Arrays.equals(objects, other.objects)
                && Arrays.equals(threads, other.threads);
    }
}
