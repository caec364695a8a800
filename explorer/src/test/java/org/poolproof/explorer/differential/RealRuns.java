package org.poolproof.explorer.differential;

import java.net.URLClassLoader;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/**
 * What a program did on this JVM.
 *
 * @param hung whether some run was given up
 */
record RealRuns(Set<String> outcomes, boolean hung) {
    private static final int RUNS = Integer.getInteger("differential.runs", 60);
    private static final int MAX_HANGS = 3;
    private static final ThreadGroup GROUP = new ThreadGroup("programs");

    /** A run that takes longer than {@code patience} is given up. */
    static RealRuns of(Sample sample, Batch batch, Duration patience) throws Exception {
        Stage.beReal();
        Set<String> outcomes = new TreeSet<>();
        int hangs = 0;
        for (int run = 0; run < (sample.sequential() ? 1 : RUNS) && hangs < MAX_HANGS; run++) {
            try (URLClassLoader fresh = batch.newLoader()) {
                Class<?> program =
                        sample.members().contains("static {") ? fresh.loadClass(sample.name()) : batch.classOf(sample);
                FutureTask<?> task =
                        new FutureTask<>((Callable<?>) program.getConstructor().newInstance());
                Thread main = new Thread(GROUP, task);
                main.setDaemon(true);
                main.start();
                main.join(patience.toMillis());
                if (task.isDone()) {
                    outcomes.add((String) task.get());
                } else {
                    hangs++;
                    clearAway();
                }
            }
        }
        return new RealRuns(outcomes, hangs > 0);
    }

    /** Interrupts until every thread has ended, so that none is left to disturb the next run. */
    private static void clearAway() throws InterruptedException {
        Thread[] left = new Thread[1];
        long end = System.nanoTime() + Duration.ofSeconds(10).toNanos();
        while (GROUP.enumerate(left) > 0 && System.nanoTime() - end < 0) {
            GROUP.interrupt();
            left[0].join(1);
        }
    }
}
