package org.poolproof.checker.explore.programs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.checker.explore.programs.Fixtures.sized;
import static org.poolproof.checker.explore.programs.OwnProgram.require;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.ThreadPoolExecutor;

/** What a plain pool does with hooks, and with futures, queues and decorators that are not the usual ones. */
public enum HostPaths implements OwnProgram {
    THE_ORDER_OF_THE_HOOKS,
    A_DECORATOR_THAT_THROWS,
    A_FUTURE_THAT_MINDS_INTERRUPTS,
    A_FUTURE_THAT_THROWS_CANCELLATION,
    A_WORKER_WITH_NO_SUCCESSOR,
    A_QUEUE_THAT_WITHHOLDS_ITS_HEAD,
    STOP_ON_A_FULL_HEAP;

    @Override
    public void setUp(Harness harness) {
        switch (this) {
            case THE_ORDER_OF_THE_HOOKS -> hooks(harness);
            case A_DECORATOR_THAT_THROWS -> aDecoratorThatThrows(harness);
            case A_FUTURE_THAT_MINDS_INTERRUPTS, A_FUTURE_THAT_THROWS_CANCELLATION -> aStrangeFuture(harness);
            case A_WORKER_WITH_NO_SUCCESSOR -> noSuccessor(harness);
            case A_QUEUE_THAT_WITHHOLDS_ITS_HEAD -> aWithheldHead(harness);
            case STOP_ON_A_FULL_HEAP -> stopOnAFullHeap(harness);
        }
    }

    /** With a core size of 0, the task reaches its worker by a timed wait. */
    private static void hooks(Harness harness) {
        List<String> calls = new ArrayList<>();
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(0, 1, 1, NANOSECONDS, new LinkedBlockingQueue<>(), (ThreadFactory) Thread::new) {
                    @Override
                    protected void beforeExecute(Thread thread, Runnable task) {
                        calls.add("before");
                    }

                    @Override
                    protected void afterExecute(Runnable task, @Nullable Throwable thrown) {
                        calls.add("after");
                    }

                    @Override
                    protected void terminated() {
                        calls.add("terminated");
                    }
                };
        pool.execute(() -> {
            calls.add("task");
            pool.shutdown();
        });
        harness.atEnd(() -> require(
                calls.equals(List.of("before", "task", "after", "terminated")), "a hook is left out, or out of turn"));
    }

    private static void aDecoratorThatThrows(Harness harness) {
        ThreadPoolExecutor pool = sized(1, 1)
                .queue(new LinkedBlockingQueue<>())
                .threadFactory(Fixtures::quietThread)
                .taskDecorator(task -> Fixtures::fail)
                .build();
        Future<?> future = pool.submit(() -> {});
        harness.atEnd(() -> require(future.isDone(), "a future whose decorator threw is left pending"));
    }

    /** The future fails, and its {@code get} says so in a way of its own. */
    private void aStrangeFuture(Harness harness) {
        boolean minds = this == A_FUTURE_THAT_MINDS_INTERRUPTS;
        Note timed = new Note();
        ThreadPoolExecutor pool = sized(1, 1)
                .queue(new LinkedBlockingQueue<>())
                .timingListener((task, waited, ran) -> {
                    require(Thread.currentThread().isInterrupted(), "a look at a future loses an interrupt");
                    timed.write();
                })
                .build();
        Runnable task = () -> {
            Thread.currentThread().interrupt();
            Fixtures.fail();
        };
        pool.execute(new FutureTask<>(task, "") {
            @Override
            public String get() throws InterruptedException, ExecutionException {
                if (!minds) {
                    throw new CancellationException();
                } else if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                return super.get();
            }
        });
        harness.atEnd(
                () -> require(timed.isWritten() && pool.snapshot().failed() == 1, "a failed future is not counted"));
    }

    private static void noSuccessor(Harness harness) {
        List<Throwable> heard = new ArrayList<>();
        AtomicBoolean made = new AtomicBoolean();
        ThreadPoolExecutor pool = sized(1, 1)
                .queue(new LinkedBlockingQueue<>())
                .threadFactory(body -> {
                    Thread thread = new Thread(body);
                    thread.setUncaughtExceptionHandler((failing, failure) -> heard.add(failure));
                    return made.getAndSet(true) ? null : thread;
                })
                .build();
        Note ran = new Note();
        pool.execute(Fixtures::fail);
        pool.execute(ran::write);
        harness.atEnd(() -> require(
                heard.size() == 1 && ran.isWritten(), "a worker that must stay hides its failure, or does not stay"));
    }

    /** As a delay queue does, it shows elements that it will not give out. The last cannot even be removed. */
    private static void aWithheldHead(Harness harness) {
        Runnable first = () -> {};
        Runnable second = () -> {};
        Runnable stuck = () -> {};
        AtomicBoolean tried = new AtomicBoolean();
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(List.of(first, second, stuck)) {
            @Override
            public @Nullable Runnable poll() {
                return null;
            }

            @Override
            public boolean remove(Object task) {
                require(!stuck.equals(task) || !tried.getAndSet(true), "a head that will not go is tried again");
                return !stuck.equals(task) && super.remove(task);
            }
        };
        ThreadPoolExecutor pool = sized(1, 1).queue(queue).build();
        harness.thread(() ->
                require(pool.shutdownNow().equals(List.of(first, second)), "shutdownNow hands back the wrong tasks"));
    }

    private static void stopOnAFullHeap(Harness harness) {
        ThreadPoolExecutor pool = sized(1, 1).queue(new LinkedBlockingQueue<>()).build();
        for (int i = 0; i < 3; i++) {
            pool.getQueue().add(() -> {});
        }
        harness.thread(() -> {
            List<Runnable> handedBack;
            try {
                handedBack = pool.shutdownNow();
            } catch (OutOfMemoryError full) {
                handedBack = pool.shutdownNow();
            }
            require(handedBack.size() == 3, "a shutdownNow that runs out of memory loses a task");
        });
        harness.letAnAllocationFail();
    }
}
