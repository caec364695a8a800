package org.poolproof.prover.ownership;

import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Value;

/** What the ownership analysis knows of a value. A branch that the facts do not settle is followed both ways. */
sealed interface Fact extends Value {
    enum Plain implements Fact {
        ANY,
        /** Any long or double. */
        ANY_WIDE,
        NULL,
        /** Neither null nor 0. */
        SOMETHING,
        /** The pool's {@code AtomicCtl}. */
        CTL,
        THIS_THREAD,
        /** Null, or another thread. */
        NOT_THIS_THREAD,
        /** A {@code Thread.State} other than NEW. */
        NOT_NEW,
        /** A word in the state RUNNING. */
        RUNNING_WORD,
        /** At least the core size of some {@code Limits} that the thread has read. */
        AT_LEAST_CORE
    }

    record Int(int value) implements Fact {}

    /** An enum constant. */
    record Constant(String type, String name) implements Fact {}

    /** A worker or a new thread, by its key in the {@link World}. */
    record Tracked(int key) implements Fact {}

    record Lambda(Handle body, List<Fact> captured) implements Fact {}

    static Fact any(Type type) {
        return type.getSize() == 2 ? Plain.ANY_WIDE : Plain.ANY;
    }

    @Override
    default int getSize() {
        return this == Plain.ANY_WIDE ? 2 : 1;
    }

    default boolean isSurelyNotNull() {
        return this != Plain.ANY && this != Plain.NULL && this != Plain.NOT_THIS_THREAD;
    }
}
