package org.poolproof.benchmarks.bugs;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Two threads elect a leader, and each takes a failed weak CAS for a defeat. The twin retries while the seat is free. */
final class WeakCas {
    private WeakCas() {}

    static Classic classic() {
        return new Classic("weak-cas", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        AtomicBoolean taken = new AtomicBoolean();
        AtomicInteger leaders = new AtomicInteger();
        Programs.Part stand = () -> {
            do {
                if (taken.weakCompareAndSetVolatile(false, true)) {
                    leaders.incrementAndGet();
                }
            } while (fixed && !taken.get());
        };
        Programs.race(stand, stand);
        Programs.check(leaders.get() == 1, "there is not exactly one leader");
    }
}
