package org.poolproof.explorer.vm;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.value.Zone;

/** Hears what happens in a step that is taken again for a trace. */
public interface Listener {
    /** Hears nothing: the listener during the search. */
    Listener NONE = new Listener() {};

    /** What a thread does to a slot. */
    enum Action {
        READ,
        /** A read of an overwritten value, whose {@code old} is the latest. */
        STALE_READ,
        WRITE,
        UPDATE,
        CAS,
        FAILED_CAS,
        SPURIOUS_FAILURE
    }

    /**
     * An access to a slot that other threads can reach.
     *
     * @param field null for an element
     * @param value what it wrote; for a read what it read, and for a failed CAS what it expected
     * @param shared whether more than one thread may use the slot
     * @param raced whether it is what the step is about
     */
    record Access(
            Action action,
            Order order,
            HeapObject object,
            int slot,
            @Nullable GuestField field,
            boolean watched,
            Object old,
            Object value,
            boolean shared,
            boolean raced) {}

    /** What a sentence calls {@code value}. */
    default String nameOf(Execution run, Object value) {
        return Names.plain(run, value);
    }

    /** {@code text}, with the name of the next subject in place of each {@code %s}. */
    default String fill(Execution run, String text, List<Object> subjects) {
        return String.format(
                Locale.ROOT,
                text,
                subjects.stream().map(subject -> nameOf(run, subject)).toArray());
    }

    default void stepBegins(Execution run) {}

    default void stepEnds(Execution run) {}

    /** The top frame makes a call, which will not be cut off before it has begun. */
    default void calls(Execution run, GuestMethod method, Object[] arguments) {}

    /** The top frame's call has returned. */
    default void returned(Execution run, Object result) {}

    /** The top frame is about to enter a method that is indivisible. */
    default void entersAtomic(Execution run, GuestMethod method) {}

    default void accessed(Execution run, Access access) {}

    /** {@code action} has a {@code %s} for the lock. */
    default void locks(Execution run, HeapObject mutex, String action) {}

    default void thrown(Execution run, HeapObject exception) {}

    /** Other threads can reach {@code object} from now on. */
    default void published(Execution run, HeapObject object) {}

    default void started(Execution run, HeapObject thread) {}

    default void lettered(HeapObject task) {}

    /** {@code text} has a {@code %s} for each subject. */
    default void said(Execution run, String text, List<Object> subjects) {}

    /** The top frame is about to carry out its instruction, perhaps not for the first time. */
    default void advances(Execution run) {}

    /** The thread has compared two times, which took the clock from {@code before} to {@code after}. */
    default void comparesTimes(Execution run, Zone before, Zone after) {}

    /** The step goes one of several ways, of which a real JVM may have only some. */
    default void takes(Liberty liberty) {}
}
