package org.poolproof.core.protocol;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;

/** A host whose threads run one at a time, when the test says so, and whose every timed wait expires at once. */
final class ScriptedHost implements Host {
    private final BlockingQueue<Runnable> queue;
    private final Queue<Runnable> started = new ArrayDeque<>();
    final List<Throwable> reported = new ArrayList<>();
    int terminations;

    /** What each of the next calls of the factory does first. */
    final Queue<Runnable> beforeThreads = new ArrayDeque<>();

    ScriptedHost(BlockingQueue<Runnable> queue) {
        this.queue = queue;
    }

    /** Runs each worker that has been started, to its end. */
    void runWorkers() {
        for (Runnable worker; (worker = started.poll()) != null; ) {
            worker.run();
        }
    }

    @Override
    public Thread newThread(Runnable body) {
        if (!beforeThreads.isEmpty()) {
            beforeThreads.remove().run();
        }
        return new Thread(body) {
            @Override
            public synchronized void start() {
                setUncaughtExceptionHandler((thread, failure) -> reported.add(failure));
                started.add(this::runToItsEnd);
            }

            private void runToItsEnd() {
                super.start();
                try {
                    join();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        };
    }

    @Override
    public Runnable take() throws InterruptedException {
        return queue.take();
    }

    @Override
    public Runnable poll(long keepAliveNanos) {
        return queue.poll();
    }

    @Override
    public boolean takesWithoutWaiting() {
        return true;
    }

    @Override
    public Runnable takeReady() {
        return queue.poll();
    }

    @Override
    public void run(Runnable task) {
        task.run();
    }

    @Override
    public void reportUncaught(Throwable failure) {
        reported.add(failure);
    }

    @Override
    public boolean takeBack(Runnable task) {
        return queue.remove(task);
    }

    @Override
    public List<Runnable> drain() {
        List<Runnable> tasks = new ArrayList<>();
        queue.drainTo(tasks);
        return tasks;
    }

    @Override
    public void wakeSubmitters() {}

    @Override
    public void terminated() {
        terminations++;
    }
}
