package org.poolproof.benchmarks.bugs;

/** A flag is raised before its data is written, and a spawned thread notices. The twin writes the data first. */
final class SpawnedAssertion {
    private volatile boolean ready;
    private volatile int data;

    private void publish(boolean fixed) {
        if (fixed) {
            data = 42;
            ready = true;
        } else {
            ready = true;
            data = 42;
        }
    }

    static Classic classic() {
        return new Classic("spawned-assertion", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        SpawnedAssertion box = new SpawnedAssertion();
        Programs.race(
                () -> Programs.check(!box.ready || box.data == 42, "it is ready without its data"),
                () -> box.publish(fixed));
    }
}
