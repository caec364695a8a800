package org.poolproof.checker.explore.model;

import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Atomic;
import org.poolproof.checker.explore.guest.Blocking;
import org.poolproof.checker.explore.guest.Vm;

/** {@code LockSupport}. A park may also return for no reason. */
final class LockSupportModel {
    private LockSupportModel() {}

    @Atomic
    public static void unpark(@Nullable ThreadModel thread) {
        if (thread != null) {
            thread.permit = true;
            Vm.say("unparks %s", thread);
        }
    }

    public static void park() {
        parkNanos(Long.MAX_VALUE);
    }

    public static void park(@Nullable Object blocker) {
        parkNanos(Long.MAX_VALUE);
    }

    public static void parkNanos(@Nullable Object blocker, long nanos) {
        parkNanos(nanos);
    }

    public static void parkNanos(long nanos) {
        if (nanos > 0) {
            sleep(nanos);
        }
    }

    @Blocking
    private static void sleep(long nanos) {
        ThreadModel self = ThreadModel.currentThread();
        if (self.permit || self.interrupted) {
            Vm.say(self.permit ? "uses its permit" : "does not park, being interrupted");
            self.permit = false;
        } else if (Vm.choose(2) == 1) {
            ThreadModel.waitInVain(nanos);
        } else {
            Vm.optional();
            Vm.say("wakes for no reason");
        }
    }
}
