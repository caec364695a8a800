package org.poolproof.benchmarks.workload;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProducerTest {
    @ParameterizedTest
    @EnumSource
    void burstEndsOnlyOnceItsTasksHaveRun(Contender contender) throws Exception {
        Pool pool = contender.start(2);
        try {
            Producer producer = new Producer();
            AtomicInteger ran = new AtomicInteger();
            Runnable task = () -> {
                ran.incrementAndGet();
                producer.tiny.run();
            };
            producer.burst(pool.executor(), task, 50);
            // The last task of a burst is the producer's own.
            assertEquals(49, ran.get());
        } finally {
            pool.stop();
        }
    }
}
