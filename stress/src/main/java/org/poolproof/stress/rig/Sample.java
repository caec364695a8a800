package org.poolproof.stress.rig;

import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;

/** The state of one sample of a race. Making one tells the {@link Watchdog} that the test is getting on. */
public abstract class Sample {
    protected Sample() {
        Watchdog.noteProgress();
    }

    /** Lets an actor, which may declare no checked exception, make a blocking call. Nobody interrupts an actor. */
    protected static <T> T blocking(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw new IllegalStateException("a blocking call failed", e);
        }
    }

    /** A fair coin, for a race that varies its set-up from sample to sample. */
    protected static boolean coin() {
        return ThreadLocalRandom.current().nextBoolean();
    }
}
