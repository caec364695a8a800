package org.poolproof.checker.examples;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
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
}
