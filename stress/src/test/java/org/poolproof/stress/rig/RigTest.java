package org.poolproof.stress.rig;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Each of the forbidden outcomes that the whole-pool races share, from a pool that is broken in just that way. */
class RigTest {
    @Test
    void soundPoolGivesTheRacesOwnOutcome() {
        Rig<?> rig = Rig.of(1, 1, 1);
        RacedTask accepted = rig.task();
        RacedTask late = rig.task();
        rig.execute(accepted);
        rig.shutdown();
        rig.execute(late);
        assertEquals("ran, rejected", rig.outcome(() -> accepted.fate() + ", " + late.fate()));
    }

    @Test
    void taskThatNoWorkerComesForIsStranded() {
        Rig<Puppet> rig = rigWithQueuedTask();
        assertEquals(PoolFaults.STRANDED, rig.outcome(() -> "sound"));
    }

    @Test
    void taskLeftInAPoolThatNeverTerminatesIsStrandedForGood() {
        Rig<Puppet> rig = rigWithQueuedTask();
        rig.shutdown();
        assertEquals(PoolFaults.STRANDED_FOR_GOOD, rig.outcome(() -> "sound"));
    }

    @Test
    void emptyPoolThatNeverTerminatesIsSeen() {
        assertEquals(
                PoolFaults.NEVER_TERMINATES, Rig.around(threads -> new Puppet()).outcome(() -> "sound"));
    }

    @Test
    void taskLeftInATerminatedPoolIsLost() {
        assertEquals(PoolFaults.LOST, outcomeAfterShutdown(rigWithQueuedTask()));
    }

    @Test
    void taskThatRunsTwiceHasTwoFates() {
        Rig<Puppet> rig = rigWithQueuedTask();
        rig.pool().runQueued(() -> {});
        rig.pool().runQueued(() -> {});
        assertEquals(PoolFaults.TWO_FATES, outcomeAfterShutdown(rig));
    }

    @Test
    void taskThatRunsAndIsHandedBackHasTwoFates() {
        Rig<Puppet> rig = rigWithQueuedTask();
        rig.pool().runQueued(() -> {});
        rig.shutdownNow();
        assertEquals(PoolFaults.TWO_FATES, outcomeAfterShutdown(rig));
    }

    @Test
    void taskHandedBackInAWrapperIsNotLost() {
        Rig<Puppet> rig = rigWithQueuedTask();
        rig.pool().queue.replaceAll(task -> () -> task.run());
        rig.shutdownNow();
        assertEquals("sound", outcomeAfterShutdown(rig));
    }

    @Test
    void taskAcceptedAfterShutdownIsSeen() {
        Rig<Puppet> rig = Rig.around(threads -> new Puppet());
        rig.shutdown();
        rig.execute(rig.task());
        rig.pool().runQueued(() -> {});
        assertEquals(PoolFaults.ACCEPTED_LATE, outcomeAfterShutdown(rig));
    }

    @Test
    void interruptWithoutShutdownNowIsSeen() {
        Rig<Puppet> rig = rigWithQueuedTask();
        rig.pool().runQueued(() -> Thread.currentThread().interrupt());
        assertEquals(PoolFaults.INTERRUPTED, outcomeAfterShutdown(rig));
    }

    @Test
    void interruptThatNeverComesIsSeen() {
        Rig<Puppet> rig = Rig.around(threads -> new Puppet());
        rig.execute(rig.task(rig::expectInterrupt));
        rig.pool().runQueued(() -> {});
        assertEquals(PoolFaults.NOT_INTERRUPTED, outcomeAfterShutdown(rig));
    }

    @Test
    void terminationUnderARunningTaskIsSeen() {
        Rig<Puppet> rig = rigWithQueuedTask();
        rig.pool().terminated = true;
        rig.pool().runQueued(() -> {});
        assertEquals(PoolFaults.TERMINATED_EARLY, outcomeAfterShutdown(rig));
    }

    @Test
    void hookThatRunsTwiceIsSeen() {
        Rig<Puppet> rig = new Rig<>(true, (threads, hook) -> {
            hook.run();
            hook.run();
            return new Puppet();
        });
        assertEquals(PoolFaults.HOOK_NOT_ONCE, outcomeAfterShutdown(rig));
    }

    @Test
    void workerThatDiesOfAnythingUnforeseenFailsTheTest() {
        Rig<?> rig = Rig.of(1, 1, 1);
        rig.execute(rig.task(() -> {
            throw new ArithmeticException();
        }));
        Throwable failure = assertThrows(IllegalStateException.class, () -> rig.outcome(() -> "sound"));
        assertEquals(ArithmeticException.class, failure.getCause().getClass());
    }

    private static Rig<Puppet> rigWithQueuedTask() {
        Rig<Puppet> rig = Rig.around(threads -> new Puppet());
        rig.execute(rig.task());
        return rig;
    }

    private static String outcomeAfterShutdown(Rig<Puppet> rig) {
        rig.shutdown();
        rig.pool().terminated = true;
        return rig.outcome(() -> "sound");
    }

    /** Accepts every task, and does nothing unless the test makes it. */
    private static final class Puppet extends AbstractExecutorService {
        final List<Runnable> queue = new ArrayList<>();
        boolean terminated;

        void runQueued(Runnable first) {
            CompletableFuture.runAsync(
                            () -> {
                                first.run();
                                queue.forEach(Runnable::run);
                            },
                            body -> new Thread(body).start())
                    .join();
        }

        @Override
        public void execute(Runnable task) {
            queue.add(task);
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return queue;
        }

        @Override
        public boolean isShutdown() {
            return terminated;
        }

        @Override
        public boolean isTerminated() {
            return terminated;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return terminated;
        }
    }
}
