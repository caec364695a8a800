package org.poolproof.benchmarks.bugs;

/** A range is moved under a lock, and its two ends are read under the lock one at a time. The twin holds it for both. */
final class TornPair {
    private int low = 0;
    private int high = 10;

    private synchronized void move() {
        low += 20;
        high += 20;
    }

    private synchronized int low() {
        return low;
    }

    private synchronized int high() {
        return high;
    }

    private synchronized int width() {
        return high - low;
    }

    static Classic classic() {
        return new Classic("torn-pair", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        TornPair range = new TornPair();
        Programs.race(range::move, () -> {
            int width = fixed ? range.width() : range.high() - range.low();
            Programs.check(width == 10, "the pair is torn");
        });
    }
}
