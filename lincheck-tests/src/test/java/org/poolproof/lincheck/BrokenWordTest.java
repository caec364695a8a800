package org.poolproof.lincheck;

import static org.poolproof.checks.result.GeneralProperty.LINEARIZABLE;
import static org.poolproof.checks.result.GeneralProperty.OBSTRUCTION_FREE;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.poolproof.core.Ctl;
import org.poolproof.core.Reservation;
import org.poolproof.lincheck.linear.WordOperations;
import org.poolproof.lincheck.meter.Effort;

/** Each twin of the word has one fault, and the check of the real word must find it. */
public class BrokenWordTest extends Runs {
    @Test
    void modelCheckingFindsAReleaseThatIsNoCas() {
        assertViolated(LINEARIZABLE, run(on(WordChecks.MODEL, ReleaseWithoutCas.class)));
    }

    @Test
    void stressFindsAReleaseThatIsNoCas() {
        // A loaded machine may take a while to run two threads at once. The first failure ends the search.
        Effort untilFound = new Effort(1, Duration.ofMinutes(3), null);
        assertViolated(
                LINEARIZABLE, on(WordChecks.STRESS, ReleaseWithoutCas.class).run(untilFound, folder));
    }

    @Test
    void aLockIsNotObstructionFree() {
        assertViolated(OBSTRUCTION_FREE, run(on(WordChecks.MODEL, Locked.class)));
    }

    @Test
    void aCountThatCarriesIntoTheStateIsFoundAtCapacity() {
        assertViolated(LINEARIZABLE, run(on(WordChecks.MODEL_AT_CAPACITY, Uncapped.class)));
    }

    public static class ReleaseWithoutCas extends WordOperations {
        private final AtomicInteger word = word();

        @Override
        @SuppressWarnings("ThreadPriorityCheck") // The yield widens the race for stress.
        public void release() {
            int seen = word.get();
            if (Ctl.workerCountOf(seen) == 0) {
                throw new IllegalStateException();
            }
            Thread.yield();
            word.set(seen - 1);
        }
    }

    public static class Locked extends WordOperations {
        @Override
        public synchronized Reservation reserve(int bound) {
            return super.reserve(bound);
        }
    }

    public static class Uncapped extends WordOperations.AtCapacity {
        private final AtomicInteger word = word();

        @Override
        public Reservation reserveUnbounded() {
            return word.getAndUpdate(seen -> seen < Ctl.STOP ? seen + 1 : seen) < Ctl.STOP
                    ? Reservation.RESERVED
                    : Reservation.CLOSED;
        }
    }
}
