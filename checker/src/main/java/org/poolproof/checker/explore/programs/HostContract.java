package org.poolproof.checker.explore.programs;

import static org.poolproof.checker.explore.programs.OwnProgram.require;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.explorer.guest.Vm;

/** One clause of what the prover assumes of a pool's queue and host, put to one of ours. */
public record HostContract(HostedQueue.Kind kind, Clause clause) implements OwnProgram {
    /** The clauses that need no pool around them. */
    public enum Clause {
        CALLS_ARE_ATOMIC,
        A_WAIT_SLEEPS_ONLY_ON_AN_EMPTY_QUEUE,
        A_WAIT_ENDS_AT_AN_INTERRUPT,
        A_CALL_THAT_THROWS_MOVES_NO_TASK,
        TAKE_BACK_AND_WAKE_DO_NOT_THROW,
        A_DRAIN_ENDS_ON_AN_EMPTY_QUEUE
    }

    @Override
    public void setUp(Harness harness) throws ReflectiveOperationException {
        HostedQueue pool = HostedQueue.of(kind);
        switch (clause) {
            case CALLS_ARE_ATOMIC -> AtomicCalls.setUp(pool, harness);
            case A_WAIT_SLEEPS_ONLY_ON_AN_EMPTY_QUEUE -> sleepers(pool, harness);
            case A_WAIT_ENDS_AT_AN_INTERRUPT -> anInterrupt(pool, harness);
            case A_CALL_THAT_THROWS_MOVES_NO_TASK -> callsThatThrow(pool, harness);
            case TAKE_BACK_AND_WAKE_DO_NOT_THROW -> callsThatDoNotThrow(pool, harness);
            case A_DRAIN_ENDS_ON_AN_EMPTY_QUEUE -> aDrain(pool, harness);
        }
    }

    /** The wake-up for a task that is taken back, or that an interrupted thread leaves, must not be lost to the next. */
    private static void sleepers(HostedQueue pool, Harness harness) {
        Thread stays = taker(pool, new Note());
        harness.thread(() -> {
            if (Vm.choose(2) == 0) {
                pool.queue().add(pool.task(0));
                pool.host().takeBack(pool.task(0));
                pool.queue().add(pool.task(1));
            } else {
                Thread leaves = taker(pool, new Note());
                pool.queue().add(pool.task(0));
                leaves.interrupt();
            }
        });
        harness.atEnd(() -> require(pool.queue().isEmpty() || !stays.isAlive(), "a wait sleeps beside a task"));
    }

    private static void anInterrupt(HostedQueue pool, Harness harness) {
        Note took = new Note();
        Note takenBack = new Note();
        Thread taker = taker(pool, took);
        harness.thread(taker::interrupt);
        harness.thread(() -> {
            pool.queue().add(pool.task(0));
            if (pool.host().takeBack(pool.task(0))) {
                takenBack.write();
            }
        });
        harness.atEnd(() -> {
            require(!taker.isAlive(), "a wait sleeps through an interrupt");
            require(took.isWritten() != takenBack.isWritten(), "an interrupted wait loses a task, or shares it");
        });
    }

    private static void callsThatThrow(HostedQueue pool, Harness harness) {
        // The next offer needs a new segment of the default queue.
        pool.queue().addAll(pool.tasks().subList(1, 3));
        pool.queue().clear();
        Note offered = new Note();
        Note took = new Note();
        taker(pool, took);
        harness.thread(() -> {
            try {
                pool.queue().add(pool.task(0));
                offered.write();
            } catch (OutOfMemoryError full) {
                // Then the task must be nowhere.
            }
        });
        harness.letAnAllocationFail();
        harness.atEnd(() -> require(
                pool.queue().size() + (took.isWritten() ? 1 : 0) == (offered.isWritten() ? 1 : 0),
                "an offer or a wait throws, and has moved a task"));
    }

    private static void callsThatDoNotThrow(HostedQueue pool, Harness harness) {
        pool.queue().addAll(pool.tasks());
        for (Runnable task : pool.tasks().subList(0, 2)) {
            harness.thread(() -> {
                require(pool.host().takeBack(task), "a queued task is not taken back");
                pool.host().wakeSubmitters();
            });
        }
        harness.letAnAllocationFail();
    }

    private static void aDrain(HostedQueue pool, Harness harness) {
        pool.queue().addAll(pool.tasks().subList(0, 2));
        List<Runnable> drained = new ArrayList<>();
        Note takenBack = new Note();
        harness.thread(() -> drained.addAll(pool.host().drain()));
        harness.thread(() -> {
            if (pool.host().takeBack(pool.task(0))) {
                takenBack.write();
            }
            pool.queue().add(pool.task(2));
        });
        harness.atEnd(() -> require(
                drained.contains(pool.task(0)) != takenBack.isWritten()
                        && drained.contains(pool.task(1))
                        && drained.contains(pool.task(2)) == pool.queue().isEmpty(),
                "a drain loses a task, or leaves one that was there"));
    }

    /** Starts a thread that waits once, and need not end. */
    private static Thread taker(HostedQueue pool, Note took) {
        Thread taker = new Thread(() -> {
            try {
                pool.host().take();
                took.write();
            } catch (InterruptedException | OutOfMemoryError ended) {
                // Then it must have no task.
            }
        });
        taker.start();
        return taker;
    }
}
