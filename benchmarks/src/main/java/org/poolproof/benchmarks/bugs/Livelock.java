package org.poolproof.benchmarks.bugs;

import java.util.concurrent.atomic.AtomicBoolean;

/** Two threads each give way to the other, and can do so for ever. In the twin one of them stands its ground. */
final class Livelock {
    private int passed;

    private void pass(AtomicBoolean mine, AtomicBoolean theirs, boolean givesWay) {
        mine.set(true);
        while (theirs.get()) {
            if (givesWay) {
                mine.set(false);
                while (theirs.get()) {
                    Thread.onSpinWait();
                }
                mine.set(true);
            }
        }
        passed++;
        mine.set(false);
    }

    static Classic classic() {
        return new Classic("livelock", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        Livelock door = new Livelock();
        AtomicBoolean left = new AtomicBoolean();
        AtomicBoolean right = new AtomicBoolean();
        Programs.race(() -> door.pass(left, right, true), () -> door.pass(right, left, !fixed));
        Programs.check(door.passed == 2, "both are in the door at once");
    }
}
