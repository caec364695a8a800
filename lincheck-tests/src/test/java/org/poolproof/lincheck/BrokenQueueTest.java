package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.LINEARIZABLE;
import static org.poolproof.checks.result.Invariant.NEVER_STRANDED;

import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.poolproof.lincheck.harness.Race;
import org.poolproof.lincheck.linear.QueueOperations;

/** Each twin of the queue has one fault, and the check of the real queue must find it. */
public class BrokenQueueTest extends Runs {
    @Test
    void aCapacityThatIsCheckedAheadOfTheOfferIsNotLinearizable() {
        assertViolated(LINEARIZABLE, run(on(QueueChecks.BOUNDED_MODEL, CheckThenOffer.class)));
    }

    @Test
    void aWakeUpThatIsNotHandedOnLeavesATakerAsleep() {
        List<Race> races = QueueChecks.wakeUps((capacity, spins) -> new WakesOnlyOne());
        assertViolated(NEVER_STRANDED, run(named(races, "queue-offers-wake-takers")));
    }

    public static class CheckThenOffer extends QueueOperations.Unbounded {
        @Override
        public boolean offer(int element) {
            return remainingCapacity() > 0 && super.offer(element);
        }

        @Override
        public int remainingCapacity() {
            return QueueOperations.Bounded.CAPACITY - size();
        }
    }

    /** Signals when it stops being empty, and the woken taker signals nobody. */
    @SuppressWarnings("serial")
    static final class WakesOnlyOne extends LinkedBlockingQueue<Integer> {
        private final ReentrantLock lock = new ReentrantLock();
        private final Condition filled = lock.newCondition();

        @Override
        public boolean offer(Integer element) {
            lock.lock();
            try {
                if (isEmpty()) {
                    filled.signal();
                }
                return super.offer(element);
            } finally {
                lock.unlock();
            }
        }

        @Override
        public Integer take() throws InterruptedException {
            lock.lock();
            try {
                while (isEmpty()) {
                    filled.await();
                }
                return poll();
            } finally {
                lock.unlock();
            }
        }

        @Override
        public Integer poll(long timeout, TimeUnit unit) throws InterruptedException {
            return take();
        }
    }
}
