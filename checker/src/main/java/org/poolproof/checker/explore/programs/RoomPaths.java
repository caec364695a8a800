package org.poolproof.checker.explore.programs;

import static org.poolproof.checker.explore.programs.Fixtures.await;
import static org.poolproof.checker.explore.programs.Fixtures.sized;
import static org.poolproof.checker.explore.programs.OwnProgram.require;
import static org.poolproof.checker.explore.programs.OwnProgram.requireThrows;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import org.poolproof.executor.PoolBuilder;
import org.poolproof.executor.ThreadPoolExecutor;

/** How the wait of a {@code blockingSubmit} ends. The pool has one worker, which is held, and a full queue of one. */
public enum RoomPaths implements OwnProgram {
    TIME_RUNS_OUT,
    AN_INTERRUPT,
    A_SHUTDOWN,
    A_WORKER_MAKES_ROOM,
    A_TIMED_WORKER_MAKES_ROOM,
    A_CALLER_EMPTIES_THE_QUEUE,
    A_CALLER_EMPTIES_A_TIMED_WORKERS_QUEUE,
    ANOTHER_TAKES_THE_ROOM;

    private static final long LIMIT = 10;

    @Override
    public void setUp(Harness harness) {
        PoolBuilder builder = sized(1, 1)
                .queue(new ArrayBlockingQueue<>(1))
                .blockingSubmit(Duration.ofNanos(this == TIME_RUNS_OUT ? LIMIT : Long.MAX_VALUE));
        boolean timed = this == A_TIMED_WORKER_MAKES_ROOM || this == A_CALLER_EMPTIES_A_TIMED_WORKERS_QUEUE;
        ThreadPoolExecutor pool = (timed ? builder.coreTimeOut() : builder).build();
        CountDownLatch first = new CountDownLatch(1);
        CountDownLatch second = new CountDownLatch(1);
        pool.execute(() -> await(first));
        pool.execute(() -> await(second));
        Body submit = () -> pool.execute(() -> {});
        Body refused = () -> requireThrows(RejectedExecutionException.class, submit, "a submission that must give up");
        switch (this) {
            case TIME_RUNS_OUT -> {
                harness.pass(1);
                harness.letTimeRunOut();
                harness.limitTime(1 + LIMIT, "a submitter waits past its limit");
                harness.thread(() -> {
                    refused.run();
                    require(System.nanoTime() == 1 + LIMIT, "a submitter gives up too soon");
                });
            }
            case AN_INTERRUPT ->
                harness.thread(() -> {
                    Thread.currentThread().interrupt();
                    refused.run();
                    require(Thread.interrupted(), "a submitter loses its interrupt");
                });
            case A_SHUTDOWN -> {
                harness.thread(refused);
                harness.thread(pool::shutdown);
            }
            case A_WORKER_MAKES_ROOM, A_TIMED_WORKER_MAKES_ROOM -> {
                harness.thread(submit);
                harness.thread(first::countDown);
            }
            case A_CALLER_EMPTIES_THE_QUEUE, A_CALLER_EMPTIES_A_TIMED_WORKERS_QUEUE -> {
                harness.thread(submit);
                harness.thread(() -> {
                    pool.getQueue().clear();
                    first.countDown();
                });
            }
            case ANOTHER_TAKES_THE_ROOM -> {
                harness.thread(submit);
                harness.thread(() -> {
                    Runnable queued = pool.getQueue().remove();
                    var unused = pool.getQueue().offer(queued);
                    first.countDown();
                });
            }
        }
    }
}
