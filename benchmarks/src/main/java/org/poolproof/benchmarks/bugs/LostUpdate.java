package org.poolproof.benchmarks.bugs;

import java.util.concurrent.atomic.AtomicInteger;

/** Two threads add to a counter by a read and a write. The twin adds in one step. */
final class LostUpdate {
    private LostUpdate() {}

    static Classic classic() {
        return new Classic("lost-update", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        AtomicInteger count = new AtomicInteger();
        Programs.Part add = () -> {
            if (fixed) {
                count.incrementAndGet();
            } else {
                count.set(count.get() + 1);
            }
        };
        Programs.race(add, add);
        Programs.check(count.get() == 2, "an update is lost");
    }
}
