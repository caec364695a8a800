package org.poolproof.stress.scheduled;

import java.util.function.Supplier;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.stress.rig.PairSample;
import org.poolproof.stress.rig.Rig;

/** A scheduled pool of one worker, and the shutdown that this sample races, which a coin chooses. */
abstract class ScheduledSample extends PairSample {
    final Rig<ScheduledThreadPoolExecutor> rig = Rig.around(threads -> new ScheduledThreadPoolExecutor(1, threads));
    final ScheduledThreadPoolExecutor pool = rig.pool();
    final boolean now = coin();

    final void shutDown() {
        if (now) {
            rig.shutdownNow();
        } else {
            rig.shutdown();
        }
    }

    /** The rig's outcome, where a sound one begins with the name of the shutdown. */
    final String outcome(Supplier<String> sound) {
        return rig.outcome(() -> (now ? "shutdownNow, " : "shutdown, ") + sound.get());
    }
}
