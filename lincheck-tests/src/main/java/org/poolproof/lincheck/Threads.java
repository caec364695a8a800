package org.poolproof.lincheck;

import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jetbrains.lincheck.util.AnalysisSectionsKt;
import org.jspecify.annotations.Nullable;

/** Makes the pool's threads, failing where the race has planned it, and the threads that race. */
final class Threads implements ThreadFactory {
    private final Ledger ledger;
    private final Roll roll;
    private final Waits waits;

    Threads(Ledger ledger, Roll roll, Waits waits) {
        this.ledger = ledger;
        this.roll = roll;
        this.waits = waits;
    }

    @Override
    public @Nullable Thread newThread(Runnable body) {
        ledger.tell("calls the thread factory");
        Turn.step();
        Runnable interlude = roll.takeInterlude();
        if (interlude != null) {
            interlude.run();
        }
        Mishap mishap = roll.nextMishap();
        if (mishap != null) {
            ledger.tell("the thread factory fails: %s", mishap);
            ledger.reached(Situation.FACTORY_FAILED);
        }
        if (mishap == Mishap.THROWS) {
            throw new Planted();
        }
        if (mishap == Mishap.RETURNS_NULL) {
            return null;
        }
        Thread thread = make(roll.nameWorker(), body, thrown -> ledger.uncaught(thrown));
        ledger.tell("the thread factory returns %s", thread.getName());
        if (ledger.isStopped()) {
            ledger.reached(Situation.MADE_AFTER_STOP);
        }
        roll.addWorker(thread, ledger.isStopped());
        if (mishap == Mishap.RETURNS_STARTED_THREAD) {
            thread.start();
        }
        return thread;
    }

    Thread startRacer(Runnable body) {
        Thread thread = make(roll.nameRacer(), body, thrown -> ledger.surprised(thrown));
        roll.addRacer(thread);
        thread.start();
        return thread;
    }

    /**
     * The JVM would call the handler after Lincheck has let go of the thread, so the thread calls it itself. It must be
     * no method reference: Lincheck would not see the ledger being called, and would switch threads inside it.
     */
    private Thread make(String name, Runnable body, Consumer<Throwable> handler) {
        Thread thread = new RaceThread(() -> runToEnd(body, handler), name);
        thread.setUncaughtExceptionHandler((dying, thrown) -> {
            if (!AnalysisSectionsKt.isLincheckInternalException(thrown)) {
                handler.accept(thrown);
            }
        });
        return thread;
    }

    private void runToEnd(Runnable body, Consumer<Throwable> handler) {
        try {
            body.run();
        } catch (RuntimeException | AssertionError | LinkageError thrown) {
            // Not every Error: Lincheck ends the threads of a failed invocation with one.
            handler.accept(thrown);
        }
        ledger.tell("ends");
        roll.end();
        waits.changed();
    }
}
