package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.thrownBy;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.List;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;

/** Code that looks at what a model or a patch leaves out gets the real thing, or no verdict. */
public final class Omissions {
    private Omissions() {}

    private static Object inTheCommonPool(Callable<Object> task) throws Exception {
        CompletableFuture<Object> answer = new CompletableFuture<>();
        ForkJoinPool.commonPool().execute(Threads.unchecked(() -> answer.complete(task.call())));
        return answer.get();
    }

    @Expect("true")
    public static void taskOfTheCommonPoolRunsOnAWorker() throws Exception {
        outcome(inTheCommonPool(() -> Thread.currentThread() instanceof ForkJoinWorkerThread));
    }

    @Expect("true")
    public static void workerOfTheCommonPoolHasItsName() throws Exception {
        outcome(inTheCommonPool(() -> Thread.currentThread().getName().startsWith("ForkJoinPool.commonPool-worker")));
    }

    @Expect(value = "null", since = 24)
    @SuppressWarnings("ThreadLocalUsage")
    public static void workerOfTheCommonPoolInheritsNoThreadLocal() throws Exception {
        InheritableThreadLocal<String> user = new InheritableThreadLocal<>();
        user.set("alice");
        outcome(String.valueOf(CompletableFuture.supplyAsync(user::get).get()));
    }

    @Expect
    public static void waiterShowsItsBlocker() {
        CountDownLatch latch = new CountDownLatch(1);
        Thread waiter = Threads.start(latch::await);
        while (LockSupport.getBlocker(waiter) == null) {
            Thread.onSpinWait();
        }
        latch.countDown();
    }

    @Expect("NullPointerException, ClassNotFoundException, ClassNotFoundException")
    public static void wrongArgumentsAreRefused() {
        outcome(
                thrownBy(() -> new SynchronousQueue<>().drainTo(null)),
                thrownBy(() -> Class.forName("int")),
                thrownBy(() -> Class.forName("java/lang/String")));
    }

    @Expect(inconclusive = "modules or resource bundles")
    public static void resourceBundle() {
        outcome(thrownBy(() -> ResourceBundle.getBundle("absent")));
    }

    @Expect(inconclusive = "modules or resource bundles")
    public static void bootLayer() {
        outcome(ModuleLayer.boot().findModule("java.base").isPresent());
    }

    @Expect(inconclusive = "the Package of a class")
    public static void packageOfAClass() {
        outcome(Omissions.class.getPackage().getName());
    }

    @Expect(inconclusive = "the JDK's own providers")
    public static void serviceThatTheJdkProvides() {
        outcome(ServiceLoader.load(FileSystemProvider.class).iterator().hasNext());
    }

    @Expect(inconclusive = "a variable number of arguments")
    public static void handleOfVariableArity() throws Throwable {
        outcome(MethodHandles.lookup()
                .findStatic(Arrays.class, "asList", MethodType.methodType(List.class, Object[].class))
                .invokeWithArguments(1, 2));
    }

    @Expect(inconclusive = "whether a shutdown hook was registered")
    public static void removedShutdownHook() {
        Thread hook = new Thread(() -> {});
        Runtime.getRuntime().addShutdownHook(hook);
        if (!Runtime.getRuntime().removeShutdownHook(hook)) {
            throw new AssertionError();
        }
    }
}
