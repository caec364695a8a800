package org.poolproof.benchmarks.bugs;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * A stack of free slots, whose top is popped and pushed back under a slow pop. The twin counts its changes in the upper
 * bits of the top.
 */
final class AbaStack {
    private static final int SLOT = 0xFF;

    private final AtomicInteger top = new AtomicInteger();
    private final AtomicIntegerArray below = new AtomicIntegerArray(new int[] {1, 2, 3, SLOT});
    private final int tick;
    private int slowSlot;
    private int keptSlot;

    private AbaStack(boolean fixed) {
        tick = fixed ? SLOT + 1 : 0;
    }

    private int pop() {
        while (true) {
            int seen = top.get();
            if (replaceTop(seen, below.get(seen & SLOT))) {
                return seen & SLOT;
            }
        }
    }

    private void push(int slot) {
        int seen;
        do {
            seen = top.get();
            below.set(slot, seen & SLOT);
        } while (!replaceTop(seen, slot));
    }

    private boolean replaceTop(int seen, int slot) {
        return top.compareAndSet(seen, ((seen & ~SLOT) + tick) | slot);
    }

    static Classic classic() {
        return new Classic("aba-stack", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        AbaStack stack = new AbaStack(fixed);
        Programs.race(() -> stack.slowSlot = stack.pop(), () -> {
            int first = stack.pop();
            stack.keptSlot = stack.pop();
            stack.push(first);
        });
        int next = stack.pop();
        Programs.check(next != stack.keptSlot && next != stack.slowSlot, "a slot is handed out twice");
    }
}
