package org.poolproof.lincheck.harness;

import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jetbrains.lincheck.util.AnalysisSectionsKt;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.ledger.PlantedFailure;

/** Makes the pool's threads, failing where the race has planned it, and the threads that race. */
public final class ScriptedThreads implements ThreadFactory {
    private final RaceLedger ledger;
    private final ThreadTable table;
    private final Waiting waiting;

    ScriptedThreads(RaceLedger ledger, ThreadTable table, Waiting waiting) {
        this.ledger = ledger;
        this.table = table;
        this.waiting = waiting;
    }

    @Override
    public @Nullable Thread newThread(Runnable body) {
        ledger.tell("calls the thread factory");
        SwitchPoints.step();
        Runnable interlude = table.takeInterlude();
        if (interlude != null) {
            interlude.run();
        }
        FactoryFailure failure = table.nextFailure();
        if (failure != null) {
            ledger.tell("the thread factory fails: %s", failure);
            ledger.reached(Situation.FACTORY_FAILED);
        }
        if (failure == FactoryFailure.THROWS) {
            throw new PlantedFailure();
        }
        if (failure == FactoryFailure.RETURNS_NULL) {
            return null;
        }
        Thread thread = make(table.nameWorker(), body, thrown -> ledger.uncaught(thrown));
        ledger.tell("the thread factory returns %s", thread.getName());
        if (ledger.isStopped()) {
            ledger.reached(Situation.MADE_AFTER_STOP);
        }
        table.addWorker(thread, ledger.isStopped());
        if (failure == FactoryFailure.RETURNS_STARTED_THREAD) {
            thread.start();
        }
        return thread;
    }

    public Thread startRacer(Runnable body) {
        Thread thread = make(table.nameRacer(), body, thrown -> ledger.surprised(thrown));
        table.addRacer(thread);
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
        table.end();
        waiting.changed();
    }
}
