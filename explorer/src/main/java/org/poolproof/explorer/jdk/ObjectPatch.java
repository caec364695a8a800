package org.poolproof.explorer.jdk;

import java.util.concurrent.TimeUnit;
import org.poolproof.explorer.guest.Replaces;
import org.poolproof.explorer.guest.Vm;

/** Wait sets. */
final class ObjectPatch {
    private ObjectPatch() {}

    @Replaces("wait")
    public static void await(Object monitor, long millis) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        boolean timed = millis != 0;
        Waits.await(
                monitor,
                monitor,
                timed ? Vm.deadline(TimeUnit.MILLISECONDS.toNanos(millis)) : Vm.FOR_EVER,
                timed,
                true);
    }

    static void awaitNanos(Object monitor, long nanos) throws InterruptedException {
        if (nanos > 0) {
            Waits.await(monitor, monitor, Vm.deadline(nanos), true, true);
        }
    }

    @Replaces("notify")
    public static void signal(Object monitor) {
        Waits.signal(monitor, monitor, true);
    }

    @Replaces("notifyAll")
    public static void signalAll(Object monitor) {
        Waits.signalAll(monitor, monitor);
    }
}
