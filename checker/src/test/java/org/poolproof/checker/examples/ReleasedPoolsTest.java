package org.poolproof.checker.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The explorer's verdicts on released pools. With {@code -Dpoolproof.released=true}, a real JVM confirms each violation. */
@Timeout(120)
class ReleasedPoolsTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tomcat --core 1 --max 1 --shutdown none                         | 0 | exhausted
            tomcat --core 0 --max 1 --shutdown none                         | 1 | is queued, and no worker is left
            tomcat --submitters 1 --tasks 3 --core 1 --max 1 --shutdown now | 1 | is queued in a pool that has terminated
            spring --submitters 1                                           | 0 | exhausted
            """)
    void releasedPoolReachesAVerdict(String pool, int status, String words) {
        Outcome.of("Released#" + pool, dir).expect(status, words);
    }

    /** The table of the manual. */
    @ParameterizedTest
    @EnabledIfSystemProperty(named = "poolproof.released", matches = "true")
    @CsvSource(delimiter = '|', textBlock = """
        camel                      | 0 | exhausted
        dubbo                      | 0 | exhausted
        forkJoin                   | 1 | interrupts-right
        grizzly                    | 0 | exhausted
        grpc                       | 0 | exhausted
        guava                      | 0 | exhausted
        jboss                      | 1 | awaitTermination returns false long before its time is up
        jetty                      | 1 | interrupts-right
        micrometerOnAStoppedClock  | 0 | exhausted
        netty                      | 1 | one-fate
        scheduled                  | 1 | is queued in a pool that has terminated
        spring                     | 0 | exhausted
        tomcat                     | 0 | exhausted
        """)
    void releasedPoolReachesAVerdictAcrossAShutdown(String pool, int status, String words) {
        Outcome.of("Released#" + pool + " --submitters 1 --budget 30s", dir).expect(status, words);
    }

    @ParameterizedTest
    @EnabledIfSystemProperty(named = "poolproof.released", matches = "true")
    @CsvSource(delimiter = '|', textBlock = """
        dubbo --core 0 --max 1 --shutdown none                          | neither run, rejected nor handed back
        forkJoin --submitters 1                                         | task A is interrupted
        jboss --submitters 1                                            | awaitTermination returns false after
        jetty --submitters 1                                            | task A is interrupted
        netty --submitters 1                                            | neither run, rejected nor handed back
        scheduled --submitters 1                                        | neither run, rejected nor handed back
        tomcat --core 0 --max 1 --shutdown none                         | neither run, rejected nor handed back
        tomcat --submitters 1 --tasks 3 --core 1 --max 1 --shutdown now | neither run, rejected nor handed back
        """)
    void realJvmConfirmsTheViolation(String pool, String words) {
        Outcome outcome = Outcome.of("Released#" + pool + " --replay", dir);
        outcome.expect(1, "Replay confirmed");
        outcome.expect(1, words);
    }

    /** A permit that was left over ends its one park. */
    @Test
    void jbossThreadsGivesUpItsWaitAtOnce() throws InterruptedException {
        ExecutorService pool = Released.jboss();
        CountDownLatch release = new CountDownLatch(1);
        pool.execute(() -> Uninterruptibles.awaitUninterruptibly(release));
        pool.shutdown();
        LockSupport.unpark(Thread.currentThread());
        assertFalse(pool.awaitTermination(1, TimeUnit.DAYS));
        release.countDown();
    }

    @Test
    void tomcatStrandsATaskThatIsForcedInAfterTheLastWorkerTimedOut() throws InterruptedException {
        CompletableFuture<Thread> workerMade = new CompletableFuture<>();
        CompletableFuture<Void> forcing = new CompletableFuture<>();
        CompletableFuture<Void> workerGone = new CompletableFuture<>();
        TaskQueue queue = new TaskQueue() {
            @Override
            public boolean force(Runnable task) {
                forcing.complete(null);
                workerGone.join();
                return super.force(task);
            }
        };
        ThreadFactory factory = body -> {
            Thread worker = new Thread(body);
            workerMade.complete(worker);
            forcing.join();
            return worker;
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(0, 1, 1, TimeUnit.MILLISECONDS, queue, factory);
        queue.setParent(pool);
        Runnable stranded = () -> {};

        Thread first = started(() -> pool.execute(() -> {}));
        Thread worker = workerMade.join();
        Thread second = started(() -> pool.execute(stranded));
        first.join();
        worker.join();
        workerGone.complete(null);
        second.join();

        assertEquals(List.of(stranded), List.copyOf(queue));
        assertEquals(0, pool.getPoolSize());
        assertFalse(pool.isShutdown());
    }

    @Test
    void tomcatAcceptsATaskIntoAPoolThatHasTerminated() throws InterruptedException {
        CompletableFuture<Void> looked = new CompletableFuture<>();
        CompletableFuture<Void> terminated = new CompletableFuture<>();
        TaskQueue queue = new TaskQueue(1);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, TimeUnit.MINUTES, queue) {
            @Override
            public boolean isShutdown() {
                boolean answer = super.isShutdown();
                looked.complete(null);
                terminated.join();
                return answer;
            }
        };
        queue.setParent(pool);
        CompletableFuture<Void> running = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        pool.execute(() -> {
            running.complete(null);
            released.join();
        });
        running.join();
        pool.execute(() -> {});
        Runnable stranded = () -> {};
        AtomicBoolean accepted = new AtomicBoolean();

        Thread submitter = started(() -> {
            pool.execute(stranded);
            accepted.set(true);
        });
        looked.join();
        pool.shutdownNow();
        released.complete(null);
        assertTrue(pool.awaitTermination(1, TimeUnit.MINUTES));
        terminated.complete(null);
        submitter.join();

        assertTrue(accepted.get());
        assertEquals(List.of(stranded), List.copyOf(queue));
    }

    private static Thread started(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }
}
