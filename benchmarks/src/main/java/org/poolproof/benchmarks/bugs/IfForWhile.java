package org.poolproof.benchmarks.bugs;

/** A lone consumer waits under an {@code if}, which only a spurious wake-up breaks. The twin waits in a loop. */
final class IfForWhile {
    private int items;

    private synchronized void put() {
        items++;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // The bug.
    private synchronized void take(boolean fixed) throws InterruptedException {
        if (fixed) {
            while (items == 0) {
                wait();
            }
        } else if (items == 0) {
            wait();
        }
        Programs.check(items-- > 0, "it takes from an empty buffer");
    }

    static Classic classic() {
        return new Classic("if-for-while", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        IfForWhile buffer = new IfForWhile();
        Programs.race(buffer::put, () -> buffer.take(fixed));
    }
}
