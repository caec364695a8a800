package org.poolproof.lincheck.linear;

import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.Ctl;
import org.poolproof.core.Reservation;
import org.poolproof.core.RunState;

/** The calls that Lincheck makes on the atomic word. An exception counts as a result. */
public class WordOperations {
    final AtomicCtl ctl = new AtomicCtl();

    /** The word inside {@link #ctl}. */
    protected final AtomicInteger word() {
        try {
            Field field = AtomicCtl.class.getDeclaredField("word");
            field.setAccessible(true);
            return (AtomicInteger) field.get(ctl);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("AtomicCtl has no AtomicInteger called word", e);
        }
    }

    /** Turns a small argument into a bound or a floor near the count that the word starts with. */
    int limit(int step) {
        return step;
    }

    @Operation
    public Reservation reserve(@Param(gen = IntGen.class, conf = "0:3") int bound) {
        return ctl.tryReserve(limit(bound), RunState.RUNNING);
    }

    @Operation
    public Reservation reserveInShutdown(@Param(gen = IntGen.class, conf = "0:3") int bound) {
        return ctl.tryReserve(limit(bound), RunState.SHUTDOWN);
    }

    @Operation
    public Reservation reserveUnbounded() {
        return ctl.tryReserve(Integer.MAX_VALUE, RunState.TERMINATED);
    }

    @Operation
    public boolean retire(@Param(gen = IntGen.class, conf = "-1:2") int floor) {
        return ctl.tryRetire(limit(floor));
    }

    @Operation
    public void release() {
        ctl.release();
    }

    @Operation
    public void shutdown() {
        ctl.advanceRunState(RunState.SHUTDOWN);
    }

    @Operation
    public void stop() {
        ctl.advanceRunState(RunState.STOP);
    }

    /** No caller may skip the steps to TIDYING. */
    public void advanceToTidying() {
        ctl.advanceRunState(RunState.TIDYING);
    }

    @Operation
    public boolean tidy() {
        return ctl.tryTidy();
    }

    @Operation
    public void terminate() {
        ctl.markTerminated();
    }

    @Operation
    public Reading read() {
        int seen = ctl.get();
        return new Reading(seen, RunState.of(seen).name(), Ctl.workerCountOf(seen));
    }

    /** The word, and what {@link Ctl} makes of it. */
    public record Reading(int word, String state, int count) {
        @Override
        public String toString() {
            return "0x" + Integer.toHexString(word) + " " + state + " " + count;
        }
    }

    /** A word with one slot left. The arguments 1 and 2 stand for {@code CAPACITY} and for 2^29. */
    public static class AtCapacity extends WordOperations {
        public AtCapacity() {
            // Half a billion reservations are too many to make.
            word().set(Ctl.ctlOf(Ctl.RUNNING, Ctl.CAPACITY - 1));
        }

        @Override
        int limit(int step) {
            return Ctl.CAPACITY - 1 + step;
        }
    }
}
