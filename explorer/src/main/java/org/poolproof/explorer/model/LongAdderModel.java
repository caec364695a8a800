package org.poolproof.explorer.model;

import java.util.concurrent.atomic.AtomicLong;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/** {@code LongAdder} as one cell, until two additions meet one sum, which in the real one could see only the later. */
final class LongAdderModel {
    private final AtomicLong total = new AtomicLong();
    private int sumsUnderWay;
    private boolean sumsMetAnAddition;

    LongAdderModel() {}

    public void add(long amount) {
        if (Vm.isKnown(peek())) {
            addBesideSums(amount);
        } else {
            total.getAndAdd(amount);
        }
    }

    @Ghost
    private long peek() {
        return total.get();
    }

    @Atomic
    private void addBesideSums(long amount) {
        Vm.require(this, !sumsMetAnAddition);
        sumsMetAnAddition = sumsUnderWay > 0;
        total.getAndAdd(amount);
    }

    public void increment() {
        add(1);
    }

    public void decrement() {
        add(-1);
    }

    public long sum() {
        long unknown = peek();
        if (!Vm.isKnown(unknown)) {
            return unknown;
        }
        beginSum();
        return endSum();
    }

    @Atomic
    private void beginSum() {
        sumsUnderWay++;
    }

    @Atomic
    private long endSum() {
        sumsMetAnAddition &= --sumsUnderWay > 0;
        return total.get();
    }

    public long longValue() {
        return sum();
    }

    public double doubleValue() {
        return (double) sum();
    }

    @Override
    public String toString() {
        return Long.toString(sum());
    }

    public int intValue() {
        return (int) sum();
    }
}
