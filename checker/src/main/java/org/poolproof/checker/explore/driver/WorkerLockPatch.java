package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Model;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** A model of the lock of the JDK pool's worker, whose queue would multiply the states by six. Only one thread ever waits for it. */
public final class WorkerLockPatch {
    private WorkerLockPatch() {}

    @Real("java/util/concurrent/ThreadPoolExecutor$Worker.tryLock()Z")
    private static native boolean take(Object worker);

    @Model
    @Blocking
    public static void lock(Object worker) {
        Vm.mayPark(worker);
        Vm.await(take(worker));
        Vm.say("takes its own lock");
    }
}
