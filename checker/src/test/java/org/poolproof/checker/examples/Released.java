package org.poolproof.checker.examples;

import com.google.common.util.concurrent.MoreExecutors;
import io.grpc.internal.SerializingExecutor;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.util.concurrent.DefaultEventExecutor;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.camel.util.concurrent.RejectableThreadPoolExecutor;
import org.apache.dubbo.common.threadpool.support.eager.EagerThreadPoolExecutor;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.glassfish.grizzly.threadpool.FixedThreadPool;
import org.glassfish.grizzly.threadpool.ThreadPoolConfig;
import org.jboss.threads.EnhancedQueueExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Other projects' pools, from their released jars. */
final class Released {
    private Released() {}

    public static ExecutorService tomcat(int core, int max, int queue) {
        TaskQueue tasks = new TaskQueue(queue);
        ThreadFactory factory = new TaskThreadFactory("exec-", true, Thread.NORM_PRIORITY);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(core, max, 60, TimeUnit.SECONDS, tasks, factory);
        tasks.setParent(pool);
        return pool;
    }

    public static ExecutorService spring(int core, int max, int queue) {
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
        executor.setCorePoolSize(core);
        executor.setMaxPoolSize(max);
        executor.setQueueCapacity(queue);
        executor.initialize();
        return executor.getThreadPoolExecutor();
    }

    /** Jetty's pool is no {@code ExecutorService}. Here {@code stop} is its shutdown, and its termination. */
    public static ExecutorService jetty() throws Exception {
        QueuedThreadPool pool = new QueuedThreadPool(1, 1, 60_000, 0, null, null);
        pool.start();
        CountDownLatch stopped = new CountDownLatch(1);
        return new Wrapper(null) {
            @Override
            public void execute(Runnable task) {
                pool.execute(task);
            }

            @Override
            public void shutdown() {
                try {
                    pool.stop();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
                stopped.countDown();
            }

            @Override
            public boolean isShutdown() {
                return !pool.isRunning();
            }

            @Override
            public boolean isTerminated() {
                return stopped.getCount() == 0;
            }

            @Override
            public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
                return stopped.await(timeout, unit);
            }
        };
    }

    public static ExecutorService netty() {
        return new DefaultEventExecutor();
    }

    public static ExecutorService jboss() {
        return new EnhancedQueueExecutor.Builder()
                .setCorePoolSize(1)
                .setMaximumPoolSize(1)
                .setRegisterMBean(false)
                .build();
    }

    public static ExecutorService grizzly() {
        return new FixedThreadPool(
                ThreadPoolConfig.defaultConfig().setCorePoolSize(1).setMaxPoolSize(1));
    }

    public static ExecutorService grpc() {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Executor serial = new SerializingExecutor(pool);
        return new Wrapper(pool) {
            @Override
            public void execute(Runnable task) {
                serial.execute(task);
            }
        };
    }

    public static ExecutorService guava() {
        return MoreExecutors.newDirectExecutorService();
    }

    public static Executor guavaSequential() {
        return MoreExecutors.newSequentialExecutor(Executors.newFixedThreadPool(1));
    }

    public static ExecutorService micrometer() {
        return ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), Executors.newFixedThreadPool(1), "pool");
    }

    public static ExecutorService micrometerOnAStoppedClock() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, new MockClock());
        return ExecutorServiceMetrics.monitor(registry, Executors.newFixedThreadPool(1), "pool");
    }

    public static ExecutorService camel(int core, int max, int queue) {
        return new RejectableThreadPoolExecutor(core, max, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(queue));
    }

    public static ExecutorService dubbo(int core, int max, int queue) {
        org.apache.dubbo.common.threadpool.support.eager.TaskQueue<Runnable> tasks =
                new org.apache.dubbo.common.threadpool.support.eager.TaskQueue<>(queue);
        EagerThreadPoolExecutor pool = new EagerThreadPoolExecutor(
                core,
                max,
                1,
                TimeUnit.MINUTES,
                tasks,
                Executors.defaultThreadFactory(),
                new java.util.concurrent.ThreadPoolExecutor.AbortPolicy());
        tasks.setExecutor(pool);
        return pool;
    }

    public static ExecutorService forkJoin() {
        return new ForkJoinPool(1);
    }

    public static ExecutorService scheduled() {
        return new ScheduledThreadPoolExecutor(1);
    }

    public static ExecutorService single() {
        return Executors.newSingleThreadExecutor();
    }
}
