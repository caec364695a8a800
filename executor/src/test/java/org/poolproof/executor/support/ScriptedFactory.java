package org.poolproof.executor.support;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Follows a script, one step a call, and then makes ordinary daemon threads. It collects their uncaught exceptions. */
public final class ScriptedFactory implements ThreadFactory {
    /** What the failing steps throw. */
    public static final class NoThread extends Error {
        private static final long serialVersionUID = 1L;
    }

    public static final ThreadFactory WORKS = Thread::new;
    public static final ThreadFactory RETURNS_NULL = body -> null;
    public static final ThreadFactory THROWS = body -> {
        throw new NoThread();
    };

    /** Only for our pools: the JDK's does not call an overriding {@code start} in every release. */
    public static final ThreadFactory START_THROWS = body -> new Thread(body) {
        @Override
        public synchronized void start() {
            throw new NoThread();
        }
    };

    private final Queue<ThreadFactory> script;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Throwable> uncaught = new LinkedBlockingQueue<>();
    private volatile ThreadFactory afterwards = WORKS;

    public ScriptedFactory(ThreadFactory... steps) {
        script = new ConcurrentLinkedQueue<>(List.of(steps));
    }

    /** A step that waits at the gate, and then does as {@code step} does. */
    public static ThreadFactory after(Gate gate, ThreadFactory step) {
        return body -> {
            gate.run();
            return step.newThread(body);
        };
    }

    /** Sets what every call does once the script has run out. */
    public ScriptedFactory thenAlways(ThreadFactory step) {
        afterwards = step;
        return this;
    }

    @Override
    public Thread newThread(Runnable body) {
        ThreadFactory step = script.poll();
        Thread thread = (step != null ? step : afterwards).newThread(body);
        if (thread != null) {
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((dying, failure) -> uncaught.add(failure));
            threads.add(thread);
        }
        return thread;
    }

    /** Every thread made so far. */
    public List<Thread> threads() {
        return threads;
    }

    public Throwable nextUncaught() throws InterruptedException {
        Throwable failure = uncaught.poll(Await.SECONDS, TimeUnit.SECONDS);
        assertNotNull(failure, "no exception reached the uncaught-exception handler");
        return failure;
    }

    /** Waits for every thread to end, and returns the uncaught exceptions that were not yet taken. */
    public List<Throwable> remainingUncaught() {
        Await.until(() -> threads.stream().noneMatch(Thread::isAlive));
        return List.copyOf(uncaught);
    }
}
