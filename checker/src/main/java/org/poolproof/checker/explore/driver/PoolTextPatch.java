package org.poolproof.checker.explore.driver;

import java.util.Collection;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.Lock;
import org.poolproof.explorer.guest.Model;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Replaces;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.model.Buffer;

/**
 * A model of the text of the JDK's pool and of ours, which each rejection asks for. Reading their statistics one by one
 * would multiply the states by five, for a message that nobody reads. It takes the locks that the real code takes.
 */
public final class PoolTextPatch {
    private PoolTextPatch() {}

    @Real("java/util/concurrent/ThreadPoolExecutor.mainLock")
    private static native Lock lockOf(ThreadPoolExecutor pool);

    @Model
    @Replaces("toString")
    @SuppressWarnings("LockNotBeforeTry") // Nothing is in between.
    public static String text(Object pool) {
        if (pool instanceof ThreadPoolExecutor jdk) {
            lockOf(jdk).lock();
            lockOf(jdk).unlock();
            askTheQueue(jdk.getQueue());
            return Vm.textOfTheReal(ThreadPoolExecutor.class);
        }
        askTheQueue(((org.poolproof.executor.ThreadPoolExecutor) pool).getQueue());
        return Vm.textOfTheReal(org.poolproof.executor.ThreadPoolExecutor.class);
    }

    /** A queue of the user's may do anything there. */
    @SuppressWarnings("ReturnValueIgnored")
    private static void askTheQueue(Collection<?> queue) {
        if (!(queue instanceof Buffer<?>) && queue.getClass().getClassLoader() != null) {
            queue.size();
        }
    }
}
