package org.poolproof.stress.rig;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.poolproof.checks.ledger.PlantedFailure;

/** The thread factory of one pool. It knows whether any of the pool's threads is left, and what they died of. */
final class WatchedThreads implements ThreadFactory {
    static {
        // A user's pool has threads of its own, which would print every planted failure.
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            if (!(failure instanceof PlantedFailure)) {
                System.err.println(thread.getName() + " died of " + failure);
            }
        });
    }

    private final List<Thread> made = new CopyOnWriteArrayList<>();
    private final Consumer<Throwable> onSurprise;

    WatchedThreads(Consumer<Throwable> onSurprise) {
        this.onSurprise = onSurprise;
    }

    @Override
    public Thread newThread(Runnable body) {
        Thread thread = new Thread(body, "worker");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dying, failure) -> {
            if (!(failure instanceof PlantedFailure)) {
                onSurprise.accept(failure);
            }
        });
        made.add(thread);
        return thread;
    }

    /** Whether no thread is alive. Once the actors are done, that means that the pool will never change again. */
    boolean areGone() {
        int before = made.size();
        // A dying thread may have made a successor while we looked.
        return made.stream().noneMatch(Thread::isAlive) && made.size() == before;
    }
}
