package org.poolproof.executor.ecosystem;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;
import org.poolproof.executor.Executors;
import org.poolproof.executor.ScheduledThreadPoolExecutor;
import org.poolproof.executor.ThreadPoolExecutor;

/** Handlers of the JDK's type fit wherever ours do, with no cast. */
class JdkHandlersTest {
    private final List<Object> seen = new ArrayList<>();
    private final RejectedExecutionHandler theirs = (task, executor) -> seen.add(executor);

    @Test
    void aHandlerOfTheJdksTypeSeesTheView() {
        ThreadPoolExecutor setLater = new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>());
        setLater.setRejectedExecutionHandler(theirs);
        for (ThreadPoolExecutor pool : List.of(
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>(), theirs),
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>(), Thread::new, theirs),
                new ScheduledThreadPoolExecutor(1, theirs),
                new ScheduledThreadPoolExecutor(1, Thread::new, theirs),
                Executors.builder().rejectionHandler(theirs).build(),
                setLater)) {
            pool.shutdown();
            pool.execute(() -> {});
            assertSame(Executors.asJdkPool(pool), seen.remove(0));
        }
    }

    @Test
    void aLambdaStillSeesThePoolItself() {
        ThreadPoolExecutor pool = Executors.builder()
                .rejectionHandler(
                        (task, executor) -> seen.add(executor.snapshot().rejected()))
                .build();
        pool.shutdown();
        pool.execute(() -> {});
        assertEquals(List.of(1L), seen);
    }

    /** This would not compile if our type extended the JDK's. */
    @Test
    void aHandlerOfOursCanBeCalledWithNoPool() {
        org.poolproof.executor.RejectedExecutionHandler ours = (task, executor) -> seen.add(task);
        Runnable task = () -> {};
        ours.rejectedExecution(task, null);
        assertEquals(List.of(task), seen);
    }

    @Test
    void whatAFactoryReturnsHasAViewUnlessItHidesItsPool() {
        ExecutorService fixed = Executors.newFixedThreadPool(3);
        assertEquals(3, Executors.asJdkPool(fixed).getCorePoolSize());
        assertEquals(2, Executors.asJdkPool(Executors.newScheduledThreadPool(2)).getCorePoolSize());
        assertThrows(IllegalArgumentException.class, () -> Executors.asJdkPool(Executors.newSingleThreadExecutor()));
    }
}
