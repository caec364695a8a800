package org.poolproof.explorer.jdk;

import java.util.concurrent.TimeUnit;
import org.poolproof.explorer.guest.Replaces;
import org.poolproof.explorer.guest.Vm;

/** Wait sets, and copies of objects that other threads write. */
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

    /** One slot at a time, since a real copy is not indivisible either. */
    static void copy(Object source, int from, Object target, int to, int length) {
        boolean backwards = source == target && from < to;
        for (int i = 0; i < length; i++) {
            int offset = backwards ? length - 1 - i : i;
            Jvm.setSlot(target, to + offset, Jvm.slot(source, from + offset));
        }
    }

    static Object fill(Object source, Object clone, int length) {
        copy(source, 0, clone, 0, length);
        return clone;
    }
}
