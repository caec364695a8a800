package org.poolproof.checker.explore.model;

import java.util.concurrent.atomic.AtomicLong;

/** {@code LongAdder}, as one cell, so that a sum is never torn. */
class LongAdderModel {
    private final AtomicLong total = new AtomicLong();

    public LongAdderModel() {}

    public void add(long amount) {
        total.getAndAdd(amount);
    }

    public void increment() {
        add(1);
    }

    public void decrement() {
        add(-1);
    }

    public long sum() {
        return total.get();
    }

    public long longValue() {
        return sum();
    }

    public int intValue() {
        return (int) sum();
    }

    public void reset() {
        total.set(0);
    }

    public long sumThenReset() {
        return total.getAndSet(0);
    }
}
