package com.acme;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import org.poolproof.executor.Executors;

public final class App {
    private App() {}

    public static void main(String[] args) throws ExecutionException, InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        System.out.println(pool.submit(() -> 42).get() + " from " + pool.getClass().getModule().getName());
        pool.shutdown();
    }
}
