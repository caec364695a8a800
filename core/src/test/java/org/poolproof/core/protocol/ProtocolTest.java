package org.poolproof.core.protocol;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.core.Ctl.workerCountOf;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The protocol without a pool around it. Each test is one schedule, written out. */
@Timeout(30)
class ProtocolTest {
    private final List<String> ran = new ArrayList<>();
    private Runnable beforeOffer = () -> {};
    private int failingLooks;

    private final BlockingQueue<Runnable> queue = new ArrayBlockingQueue<>(2) {
        @Override
        public boolean offer(Runnable task) {
            beforeOffer.run();
            return super.offer(task);
        }

        @Override
        public boolean isEmpty() {
            if (failingLooks-- > 0) {
                throw new OutOfMemoryError();
            }
            return super.isEmpty();
        }
    };
    private final ScriptedHost host = new ScriptedHost(queue);
    private final Protocol protocol = new Protocol(queue, host, Growth.QUEUE_FIRST, upTo(1));

    /** Core workers time out, so that every worker comes to an end. */
    private static Limits upTo(int max) {
        return new Limits(1, max, 1, true);
    }

    private static void noThread() {
        throw new OutOfMemoryError();
    }

    private Attempt submit(String name) {
        return protocol.submit(() -> ran.add(name));
    }

    private void assertTerminated() throws InterruptedException {
        assertTrue(protocol.awaitTermination(0));
        assertEquals(1, host.terminations);
        assertEquals(0, protocol.workers().size());
    }

    @Test
    void tasksGoToAWorkerThenToTheQueueAndThenAreRefused() {
        List.of("A", "B", "C").forEach(name -> assertEquals(Attempt.SUCCEEDED, submit(name)));
        assertEquals(Attempt.REFUSED, submit("D"));
        host.runWorkers();

        assertEquals(List.of("A", "B", "C"), ran);
        assertEquals(3, protocol.workers().completed());
        assertEquals(0, workerCountOf(protocol.word()));
    }

    @Test
    void taskQueuedBehindAFailedStartStillRuns() {
        host.beforeThreads.add(() -> {
            assertEquals(Attempt.SUCCEEDED, submit("B"));
            noThread();
        });
        assertThrows(OutOfMemoryError.class, () -> submit("A"));
        host.runWorkers();

        assertEquals(List.of("B"), ran);
    }

    @Test
    void shutdownDoesNotStopAReservedWorker() throws InterruptedException {
        host.beforeThreads.add(() -> {
            submit("B");
            protocol.shutdown();
        });
        submit("A");
        assertFalse(protocol.awaitTermination(1));
        host.runWorkers();

        assertEquals(List.of("A", "B"), ran);
        assertTerminated();
    }

    @Test
    void shutdownNowStopsAReservedWorker() throws InterruptedException {
        host.beforeThreads.add(protocol::shutdownNow);

        assertEquals(Attempt.REFUSED, submit("A"));
        assertTerminated();
    }

    @Test
    void taskOfferedJustAfterAShutdownIsTakenBack() throws InterruptedException {
        submit("A");
        beforeOffer = protocol::shutdown;
        assertEquals(Attempt.REFUSED, submit("B"));
        host.runWorkers();

        assertEquals(List.of("A"), ran);
        assertTerminated();
    }

    @Test
    void threadThatGetsNoSuccessorReportsItsExceptionAndCarriesOn() {
        RuntimeException failure = new RuntimeException();
        protocol.submit(() -> {
            throw failure;
        });
        submit("B");
        host.beforeThreads.add(ProtocolTest::noThread);
        host.runWorkers();

        assertEquals(List.of(failure), host.reported);
        assertEquals(List.of("B"), ran);
    }

    @Test
    void largerMaximumStartsWorkersOnlyForAFullQueue() {
        submit("A");
        submit("B");
        protocol.changeLimits(old -> upTo(2));
        assertEquals(1, protocol.workers().size());

        submit("C");
        protocol.changeLimits(old -> upTo(9));
        assertEquals(3, protocol.workers().size());
    }

    @Test
    void lookAtTheQueueThatRunsOutOfMemoryIsRepeated() throws InterruptedException {
        failingLooks = 5;
        protocol.shutdown();

        assertTerminated();
    }
}
