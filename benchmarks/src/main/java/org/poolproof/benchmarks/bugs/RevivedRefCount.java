package org.poolproof.benchmarks.bugs;

import java.util.concurrent.atomic.AtomicInteger;

/** A borrower checks that a count is above zero and then raises it. The twin does both in one CAS. */
final class RevivedRefCount {
    private final AtomicInteger count = new AtomicInteger(1);
    private final AtomicInteger frees = new AtomicInteger();

    private boolean retain(boolean fixed) {
        if (fixed) {
            return count.getAndUpdate(n -> n == 0 ? 0 : n + 1) > 0;
        }
        if (count.get() == 0) {
            return false;
        }
        count.incrementAndGet();
        return true;
    }

    private void release() {
        if (count.decrementAndGet() == 0) {
            frees.incrementAndGet();
        }
    }

    static Classic classic() {
        return new Classic("revived-ref-count", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        RevivedRefCount ref = new RevivedRefCount();
        Programs.race(ref::release, () -> {
            if (ref.retain(fixed)) {
                ref.release();
            }
        });
        Programs.check(ref.frees.get() == 1, "it is not freed exactly once");
    }
}
