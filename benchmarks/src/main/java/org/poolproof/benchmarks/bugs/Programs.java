package org.poolproof.benchmarks.bugs;

/** What the programs have in common. */
final class Programs {
    private Programs() {}

    /** A part of a program that may wait. */
    interface Part {
        void run() throws InterruptedException;
    }

    /** Runs one part on a new thread and the other on this one, and waits for both. */
    static void race(Part spawned, Part own) throws InterruptedException {
        Thread thread = new Thread(() -> {
            try {
                spawned.run();
            } catch (InterruptedException e) {
                throw new IllegalStateException("nobody interrupts", e);
            }
        });
        thread.start();
        own.run();
        thread.join();
    }

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
