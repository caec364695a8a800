package com.acme;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import org.poolproof.executor.ThreadPoolExecutor;

public final class Pools {
    private Pools() {}

    public static ExecutorService create(int core, int max, int queue) {
        return new ThreadPoolExecutor(core, max, 1, TimeUnit.MINUTES, queueOf(queue));
    }

    public static ExecutorService stock() {
        return java.util.concurrent.Executors.newFixedThreadPool(1);
    }

    private static BlockingQueue<Runnable> queueOf(int capacity) {
        return capacity == 0 ? new SynchronousQueue<>() : new LinkedBlockingQueue<>(capacity);
    }
}
