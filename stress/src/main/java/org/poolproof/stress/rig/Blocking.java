package org.poolproof.stress.rig;

import java.util.concurrent.Callable;

/** Lets an actor, which may declare no checked exception, make a blocking call. */
public final class Blocking {
    private Blocking() {}

    /** Nobody interrupts an actor, so an exception here is a failure of the test. */
    public static <T> T call(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw new IllegalStateException("a blocking call failed", e);
        }
    }
}
