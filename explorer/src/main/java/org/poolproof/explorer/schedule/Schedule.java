package org.poolproof.explorer.schedule;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.guest.Liberty;

/**
 * What a debugger has to do for a real JVM to follow a counterexample. One thread runs at a time.
 *
 * @param first the name of the thread that begins
 * @param parents for each other thread, in the order of their starts, the one that starts it
 * @param loops whether the fault is that the threads go round for ever
 * @param cycle the turns that can then repeat for ever; empty if there are none, or if no two rounds are alike
 * @param classes the internal names of those whose code runs, but for the JDK's
 * @param view the numbers that a conjecture is shown after the last turn
 * @param obstacle why no debugger can force it, as a clause; null if none is known
 * @param thrown the binary name of the class of the exception that the last turn ends with; null if it ends otherwise
 */
public record Schedule(
        String first,
        Map<String, String> parents,
        List<Turn> turns,
        boolean loops,
        List<Turn> cycle,
        Set<Liberty> liberties,
        Set<Need> needs,
        Set<String> classes,
        List<Integer> view,
        @Nullable String obstacle,
        @Nullable String thrown) {
    /** What takes the place of the scenario's own code on the real JVM. */
    public enum Driver {
        /** The same classes, so that a thread can be held in them. */
        SAME,
        /** Other code that makes the same calls, and calls {@link #PAUSE} at each {@code Vm.boundary}. */
        REWRITTEN
    }

    /** What a real run has to see to, beside the turns. */
    public enum Need {
        /** Some deadline of a few seconds or less must not pass yet. */
        HASTE,
        /** Each asynchronous task of a {@code CompletableFuture} has a thread of its own. */
        THREAD_FOR_EACH_TASK,
        /** A read has to miss a write, which no debugger can bring about. */
        STALE_READ,
        /** Some timed wait could still expire after the last turn. */
        TIMERS_PENDING,
        /** After the last turn no thread has to move, or they go round for ever. */
        REST
    }

    /** The place that stands for a {@code Vm.boundary} in a driver that is rewritten. */
    public static final String PAUSE = "pause";

    /**
     * What one thread does before another goes on.
     *
     * @param rows those of the trace
     */
    public record Turn(String thread, List<Trace.Step> rows, List<Order> orders) {}

    /**
     * One thing that the debugger does with the thread.
     *
     * @param text written as {@link Place#text} says; or the binary name of the error to throw; or a fraction to return; or empty
     */
    public record Order(Verb verb, String text, long number) {}

    /** The kinds of order. */
    public enum Verb {
        /** Runs it until it has come to the place so many times. */
        RUN_TO,
        RUN_UNTIL_IT_WAITS,
        /** Runs it until it is back from the library, whose wait expires meanwhile. */
        RUN_OUT_OF_ITS_CALL,
        RUN_TO_ITS_END,
        /** Has the method that it has just entered return the number, or nothing. */
        RETURN,
        /** Has it throw an {@code OutOfMemoryError}. */
        RUN_OUT_OF_MEMORY,
        /** Ends its {@code Object.wait}. */
        WAKE,
        /** Cuts the time limit of the method that it has just entered, which is to expire. */
        SHORTEN_WAIT,
        /** Lengthens that limit, which is not to. */
        LENGTHEN_WAIT,
        /** Lets so many milliseconds pass; or with 0, as many as a shortened wait has. */
        LET_TIME_PASS,
        /** Says that the next run includes a wait that has to expire, after so many nanoseconds; 0 if that is not known. */
        EXPIRE,
        /** Tells a driver that is the same that a wait of so many nanoseconds expires. */
        TELL_OF_TIME_OUT,
        /** Notes the exception that it is dying of. */
        NOTE_EXCEPTION
    }
}
