package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.core.protocol.Host;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;

/** No gate fits between a submitter's offer and its second look, so this test makes the submitter's call itself. */
@ExtendWith(Pools.class)
class TakeBackTest {
    @Test
    void aSubmitterCannotTakeBackAPeriodicTaskThatHasRunAndReturned() {
        ScheduledThreadPoolExecutor pool = Pools.track(new ScheduledThreadPoolExecutor(1));
        Host host = pool.newHost(pool.getQueue());
        Probe task = new Probe();
        Runnable unstarted = (Runnable) pool.scheduleAtFixedRate(task, 1, 1, DAYS);
        Runnable returned = (Runnable) pool.scheduleAtFixedRate(task, 0, 1, DAYS);
        task.awaitRun();
        Await.until(() -> pool.getQueue().contains(returned));
        assertTrue(host.takeBack(unstarted));
        assertFalse(host.takeBack(returned));
        assertEquals(List.of(returned), List.copyOf(pool.getQueue()));
    }
}
