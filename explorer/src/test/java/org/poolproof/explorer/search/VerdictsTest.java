package org.poolproof.explorer.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.vm.Reductions;

/** Small programs that deadlock, livelock, grow for ever, or do what the explorer cannot follow. */
class VerdictsTest {
    static class OppositeLockOrders extends Race {
        final Object left = new Object();
        final Object right = new Object();

        @Override
        void first() {
            nest(left, right);
        }

        @Override
        void second() {
            nest(right, left);
        }

        private void nest(Object outer, Object inner) {
            synchronized (outer) {
                synchronized (inner) {
                    a = "inside";
                }
            }
        }
    }

    @Test
    void deadlockIsNotMergedAway() {
        assertAlwaysViolated(OppositeLockOrders.class, "waits for ever");
        assertEquals(
                2,
                Race.Runs.explore(OppositeLockOrders.class, Reductions.ALL)
                        .trace()
                        .steps()
                        .size());
    }

    /** Two alike threads that each back off for the other. Symmetry swaps them on the way round. */
    static class AfterYou extends Race {
        final AtomicInteger wanting = new AtomicInteger();

        @Override
        public void setUp() {
            new Thread(this::first).start();
            new Thread(this::first).start();
        }

        @Override
        void first() {
            while (true) {
                wanting.incrementAndGet();
                boolean alone = wanting.get() == 1;
                wanting.decrementAndGet();
                if (alone) {
                    return;
                }
            }
        }
    }

    @Test
    void fairLivelockIsFoundAndItsCycleMovesBothThreads() {
        assertAlwaysViolated(AfterYou.class, "can repeat for ever");
        List<Trace.Step> steps =
                Race.Runs.explore(AfterYou.class, Reductions.ALL).trace().steps();
        assertEquals(2, steps.stream().map(Trace.Step::thread).distinct().count());
    }

    static class SpinOnAFlagThatNobodySets extends Race {
        volatile boolean set;

        @Override
        void first() {
            while (!set) {
                Thread.onSpinWait();
            }
        }
    }

    @Test
    void loopThatNoStepInterruptsIsALivelock() {
        assertAlwaysViolated(SpinOnAFlagThatNobodySets.class, "can repeat for ever");
    }

    /** Weak fairness lets the poller keep the lock from the setter, though a merged step never shows it held. */
    static class PollUnderTheSettersLock extends Race {
        boolean set;

        synchronized boolean isSet() {
            return set;
        }

        @Override
        void first() {
            while (!isSet()) {
                Thread.onSpinWait();
            }
        }

        @Override
        synchronized void second() {
            set = true;
        }
    }

    @Test
    void starvationAtALockIsNotMergedAway() {
        assertAlwaysViolated(PollUnderTheSettersLock.class, "can repeat for ever");
    }

    static class FailsEarlyOrLate extends Race {
        final AtomicInteger value = new AtomicInteger();

        @Override
        void first() {
            for (int i = 0; i < 5; i++) {
                value.incrementAndGet();
            }
        }

        @Override
        void second() {
            if (value.get() >= 2) {
                Vm.fail("small", "the value is too large");
            }
        }
    }

    @Test
    void counterexampleIsAShortestOne() {
        SearchResult searched = Race.Runs.explore(FailsEarlyOrLate.class, Reductions.ALL);
        assertEquals(List.of("small"), searched.violated());
        assertEquals(
                List.of("updates value: 0 -> 1", "updates value: 1 -> 2", "reads value = 2"),
                searched.trace().steps().stream().map(Trace.Step::step).toList());
    }

    static class ReadsAFile extends Race {
        @Override
        void first() {
            a = new File("settings").exists();
        }
    }

    @Test
    void codeThatCannotBeFollowedIsInconclusiveWithItsLine() {
        assertInconclusive(ReadsAFile.class, "java.io.File");
        assertInconclusive(ReadsAFile.class, "VerdictsTest.java:");
    }

    static class DecidesByTheTime extends Race {
        @Override
        void first() {
            assert System.currentTimeMillis() % 2 == 0;
        }
    }

    @Test
    void decisionByAnUnknowableValueIsInconclusive() {
        assertInconclusive(DecidesByTheTime.class, "a decision that depends on");
    }

    static class GrowsForEver extends Race {
        volatile Object[] chain;

        @Override
        void first() {
            while (true) {
                chain = new Object[] {chain};
            }
        }

        @Override
        void second() {}
    }

    @Test
    void unboundedGrowthIsInconclusive() {
        assertInconclusive(GrowsForEver.class, "the heap grows");
    }

    static class MakesGarbageForEver extends GrowsForEver {
        @Override
        void first() {
            while (chain == null || chain.length == 1) {
                chain = new Object[1];
            }
        }
    }

    @Test
    void garbageDoesNotTellStatesApart() {
        assertAlwaysViolated(MakesGarbageForEver.class, "can repeat for ever");
    }

    private static void assertAlwaysViolated(Class<? extends Race> race, String words) {
        for (Reductions reductions : Race.Runs.COMBINATIONS) {
            SearchResult searched = Race.Runs.explore(race, reductions);
            assertNotNull(searched.trace(), reductions + ": " + searched.reason());
            assertEquals(List.of("terminates"), searched.violated());
            assertTrue(
                    searched.trace().summary().contains(words), searched.trace().summary());
        }
    }

    private static void assertInconclusive(Class<? extends Race> race, String words) {
        SearchResult searched = Race.Runs.explore(race, Reductions.ALL);
        assertNull(searched.trace());
        assertTrue(String.valueOf(searched.reason()).contains(words), searched.reason());
    }
}
