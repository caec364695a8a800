package org.poolproof.explorer.jdk;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** {@code park} and {@code unpark}. */
final class UnsafePatch {
    private UnsafePatch() {}

    @Real("java/lang/Thread.$permit")
    private static native boolean hasPermit(Thread thread);

    @Real("java/lang/Thread.$permit")
    private static native void setPermit(Thread thread, boolean permit);

    /** A thread that has not started keeps no permit. */
    @Atomic
    public static void unpark(Object unsafe, @Nullable Object thread) {
        if (thread instanceof Thread target) {
            if (!Life.isNew(target)) {
                setPermit(target, true);
            }
            Vm.say("unparks %s", target);
        }
    }

    public static void park(Object unsafe, boolean absolute, long time) {
        boolean timed = absolute || time != 0;
        long deadline = !timed
                ? Vm.FOR_EVER
                : Vm.deadline(absolute ? TimeUnit.MILLISECONDS.toNanos(time - System.currentTimeMillis()) : time);
        Life.show(timed ? Life.TIMED_WAITING : Life.WAITING);
        sleep(deadline);
        Life.show(Life.RUNNABLE);
    }

    @Blocking
    private static void sleep(long deadline) {
        Thread self = Thread.currentThread();
        if (hasPermit(self)) {
            Vm.say("uses its permit");
            setPermit(self, false);
        } else if (Waits.isInterrupted(self)) {
            Vm.say("does not park, being interrupted");
        } else if (!Jvm.mayWakeForNoReason() || Vm.choose(2) == 1) {
            Vm.expire(deadline);
        } else {
            Vm.await(Vm.takes("WAKE_UP"));
            Vm.optional();
            Vm.say("wakes for no reason");
        }
    }
}
