package org.poolproof.checker.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** A pool that owes nothing to ThreadPoolExecutor: one thread, which polls its queue and a flag. */
final class Polling extends AbstractExecutorService {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread worker = new Thread(this::work);
    private final boolean readsTheFlag;
    private volatile boolean closed;

    Polling(boolean readsTheFlag) {
        this.readsTheFlag = readsTheFlag;
        worker.start();
    }

    private void work() {
        while (!(readsTheFlag && closed && queue.isEmpty())) {
            try {
                Runnable task = queue.poll(100, TimeUnit.MILLISECONDS);
                if (task != null) {
                    task.run();
                }
            } catch (Throwable e) {
                System.getLogger("polling").log(System.Logger.Level.WARNING, "Carrying on", e);
            }
        }
        ended.countDown();
    }

    @Override
    public synchronized void execute(Runnable task) {
        if (closed) {
            throw new RejectedExecutionException();
        }
        queue.add(task);
    }

    @Override
    public synchronized void shutdown() {
        closed = true;
    }

    @Override
    public List<Runnable> shutdownNow() {
        shutdown();
        List<Runnable> left = new ArrayList<>();
        queue.drainTo(left);
        return left;
    }

    @Override
    public boolean isShutdown() {
        return closed;
    }

    @Override
    public boolean isTerminated() {
        return ended.getCount() == 0;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return ended.await(timeout, unit);
    }
}
