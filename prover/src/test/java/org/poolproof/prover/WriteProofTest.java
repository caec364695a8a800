package org.poolproof.prover;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.core.Ctl.CAPACITY;
import static org.poolproof.core.Ctl.RUNNING;
import static org.poolproof.core.Ctl.SHUTDOWN;
import static org.poolproof.core.Ctl.STOP;
import static org.poolproof.core.Ctl.TIDYING;
import static org.poolproof.core.Ctl.ctlOf;
import static org.poolproof.core.Ctl.runStateOf;
import static org.poolproof.core.Ctl.workerCountOf;
import static org.poolproof.prover.Proofs.assertInconclusive;
import static org.poolproof.prover.Proofs.assertProved;
import static org.poolproof.prover.Proofs.assertRefuted;
import static org.poolproof.prover.Proofs.named;
import static org.poolproof.prover.Proofs.run;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;
import org.poolproof.core.AtomicCtl;
import org.poolproof.core.Reservation;
import org.poolproof.core.RunState;

/** Faults planted in {@code AtomicCtl}. The members of each nested class are grafted onto it. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class WriteProofTest {
    @TempDir
    Path folder;

    private Check with(Class<?> donor, String check) throws Exception {
        Edits.graft(folder, AtomicCtl.class, donor);
        return named(run(folder, check), check);
    }

    static final class NoCas {
        private final AtomicInteger word = new AtomicInteger();

        public Reservation tryReserve(int bound, RunState latest) {
            int seen = word.get();
            if (runStateOf(seen) > Math.min(latest.bits(), SHUTDOWN)) {
                return Reservation.CLOSED;
            }
            if (workerCountOf(seen) >= Math.min(bound, CAPACITY)) {
                return Reservation.FULL;
            }
            word.set(seen + 1);
            return Reservation.RESERVED;
        }
    }

    @Test
    void incrementThatIsNoCasIsRefuted() throws Exception {
        Check check = with(NoCas.class, "write/tryReserve");

        assertRefuted(
                check,
                "forward-only",
                "tryReserve(bound = ",
                "get finds 0x",
                "set finds 0x",
                "and writes 0x",
                "Confirmed");
        assertTrue(check.violated().containsAll(List.of("count-exact", "within-bound", "terminated-once")));
    }

    static final class StaleState {
        private final AtomicInteger word = new AtomicInteger();

        public Reservation tryReserve(int bound, RunState latest) {
            int seen = word.get();
            if (runStateOf(seen) > Math.min(latest.bits(), SHUTDOWN)) {
                return Reservation.CLOSED;
            }
            for (; workerCountOf(seen) < Math.min(bound, CAPACITY); seen = word.get()) {
                if (word.compareAndSet(seen, seen + 1)) {
                    return Reservation.RESERVED;
                }
            }
            return Reservation.FULL;
        }
    }

    @Test
    void retryWithoutAFreshLookAtTheStateIsRefuted() throws Exception {
        Check check = with(StaleState.class, "induction/within-bound");

        assertRefuted(check, "within-bound", "compareAndSet finds", "get finds", "and writes", "returns RESERVED");
    }

    static final class OneFaultEach {
        private final AtomicInteger word = new AtomicInteger(ctlOf(RUNNING, 1));

        public OneFaultEach() {}

        public boolean tryRetire(int floor) {
            for (int seen = word.get(); workerCountOf(seen) >= Math.max(floor, 1); seen = word.get()) {
                if (word.compareAndSet(seen, seen - 1)) {
                    return true;
                }
            }
            return false;
        }

        public void advanceRunState(RunState target) {
            if (target != RunState.SHUTDOWN && target != RunState.STOP) {
                throw new IllegalArgumentException();
            }
            int seen;
            do {
                seen = word.get();
            } while (!word.compareAndSet(seen, ctlOf(target.bits(), workerCountOf(seen))));
        }

        public boolean tryTidy() {
            for (int seen = word.get(); seen == SHUTDOWN || runStateOf(seen) == STOP; seen = word.get()) {
                if (word.compareAndSet(seen, TIDYING)) {
                    return true;
                }
            }
            return false;
        }
    }

    @Test
    void faultsOfSingleMethodsAreEachRefutedUnderTheirInvariant() throws Exception {
        Edits.graft(folder, AtomicCtl.class, OneFaultEach.class);
        List<Check> checks = run(folder, "write/", "induction/forward-only");

        assertRefuted(named(checks, "write/initial"), "word-layout", "0xE0000001 (RUNNING, count 1)");
        assertRefuted(named(checks, "write/tryRetire"), "keeps-core", "returns true");
        assertRefuted(named(checks, "write/advanceRunState"), "forward-only", "can break forwardOnly");
        assertRefuted(named(checks, "induction/forward-only"), "forward-only", "advanceRunState");
        assertRefuted(named(checks, "write/tryTidy"), "terminated-once", "(STOP, count ", "(TIDYING, count 0)");
        assertProved(List.of(named(checks, "write/release"), named(checks, "write/markTerminated")));
    }

    static final class NoStateAtFirst {
        private final AtomicInteger word = new AtomicInteger(1 << 31);

        public NoStateAtFirst() {}
    }

    @Test
    void theoremIsOpenWhileItsHypothesisIsRefuted() throws Exception {
        assertInconclusive(
                with(NoStateAtFirst.class, "induction/forward-only"), "rests on word-layout, which is refuted");
    }

    static final class OtherLoop {
        private final AtomicInteger word = new AtomicInteger();

        public boolean tryRetire(int floor) {
            for (int seen = word.get(); workerCountOf(seen) > Math.max(floor, 0); seen = word.get()) {
                if (word.weakCompareAndSetVolatile(seen, seen - 1)) {
                    return true;
                }
            }
            return false;
        }
    }

    @Test
    void otherCorrectLoopIsStillProved() throws Exception {
        assertProved(List.of(with(OtherLoop.class, "write/tryRetire")));
    }

    static final class NewWriters {
        private final AtomicInteger word = new AtomicInteger();

        public void reset() {
            word.set(RUNNING);
        }

        public void touch() {
            word.getAndAdd(0);
        }
    }

    @Test
    void newWriterIsFoundAndHeldToTheRules() throws Exception {
        assertRefuted(with(NewWriters.class, "write/reset"), "forward-only");
        assertInconclusive(with(NewWriters.class, "write/touch"), "has no contract");
    }

    static final class Hidden {
        private final AtomicInteger word = new AtomicInteger();

        private void hidden() {
            word.set(0);
        }
    }

    @Test
    void writeThatNoRouteCoversIsNeverAPass() throws Exception {
        assertInconclusive(with(Hidden.class, "induction/forward-only"), "no obligation covers the write at");
    }

    static final class Unreachable {
        private final AtomicInteger word = new AtomicInteger();

        public int get() {
            if (workerCountOf(word.get()) < 0) {
                word.set(0);
            }
            return word.get();
        }
    }

    @Test
    void writeThatCanNeverHappenIsVacuous() throws Exception {
        assertInconclusive(with(Unreachable.class, "write-sites"), "true vacuously");
    }

    static final class Leak {
        private final AtomicInteger word = new AtomicInteger();

        public Object leak() {
            return word;
        }
    }

    static final class OpenField {
        public final AtomicInteger word = new AtomicInteger();
    }

    @Test
    void escapeOfTheAtomicIntegerIsNeverAPass() throws Exception {
        assertInconclusive(with(Leak.class, "write-sites"), "may escape from AtomicCtl.leak");
        assertInconclusive(with(OpenField.class, "write-sites"), "may escape");
    }

    static final class PlainRead {
        private final AtomicInteger word = new AtomicInteger();

        public int get() {
            return word.getPlain();
        }
    }

    @Test
    void accessThatIsLessThanVolatileIsNeverAPass() throws Exception {
        assertInconclusive(with(PlainRead.class, "write/get"), "getPlain");
    }
}
