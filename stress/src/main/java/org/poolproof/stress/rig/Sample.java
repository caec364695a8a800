package org.poolproof.stress.rig;

import java.util.concurrent.ThreadLocalRandom;

/** The state of one sample of a race. Making one tells the {@link Watchdog} that the test is getting on. */
public abstract class Sample {
    protected Sample() {
        Watchdog.noteProgress();
    }

    /** A fair coin, for a race that varies its set-up from sample to sample. */
    protected static boolean coin() {
        return ThreadLocalRandom.current().nextBoolean();
    }
}
