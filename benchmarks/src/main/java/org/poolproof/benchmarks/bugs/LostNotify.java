package org.poolproof.benchmarks.bugs;

/** A waiter tests its flag before it takes the monitor, so the notify can come between. The twin tests it inside. */
final class LostNotify {
    private volatile boolean open;

    private synchronized void open() {
        open = true;
        notifyAll();
    }

    private void awaitOutside() throws InterruptedException {
        while (!open) {
            synchronized (this) {
                wait();
            }
        }
    }

    private synchronized void awaitInside() throws InterruptedException {
        while (!open) {
            wait();
        }
    }

    static Classic classic() {
        return new Classic("lost-notify", () -> run(false), () -> run(true));
    }

    private static void run(boolean fixed) throws InterruptedException {
        LostNotify gate = new LostNotify();
        Programs.race(gate::open, fixed ? gate::awaitInside : gate::awaitOutside);
    }
}
