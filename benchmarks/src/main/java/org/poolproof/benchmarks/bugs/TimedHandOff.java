package org.poolproof.benchmarks.bugs;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** A taker whose wait has timed out leaves, though an item has just been handed to it. The twin leaves by a CAS. */
final class TimedHandOff {
    private enum Slot {
        WAITING,
        FILLED,
        LEFT
    }

    private final AtomicReference<Slot> slot = new AtomicReference<>(Slot.WAITING);
    private final CountDownLatch filled = new CountDownLatch(1);
    private boolean given;
    private boolean taken;

    private void give() {
        given = slot.compareAndSet(Slot.WAITING, Slot.FILLED);
        filled.countDown();
    }

    private void take(boolean fixed) throws InterruptedException {
        if (filled.await(1, TimeUnit.MILLISECONDS)) {
            taken = true;
        } else if (fixed) {
            taken = !slot.compareAndSet(Slot.WAITING, Slot.LEFT);
        } else {
            slot.set(Slot.LEFT);
        }
    }

    static Classic classic() {
        return new Classic("timed-hand-off", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        TimedHandOff handOff = new TimedHandOff();
        Programs.race(handOff::give, () -> handOff.take(fixed));
        Programs.check(handOff.given == handOff.taken, "the item is given and not taken");
    }
}
