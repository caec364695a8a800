package org.poolproof.checker.prove;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checker.prove.Proofs.assertInconclusive;
import static org.poolproof.checker.prove.Proofs.assertProved;
import static org.poolproof.checker.prove.Proofs.assertRefuted;
import static org.poolproof.checker.prove.Proofs.edit;
import static org.poolproof.checker.prove.Proofs.named;
import static org.poolproof.checker.prove.Proofs.run;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;

/** Faults planted in {@code AtomicCtl}. */
class WriteProofTest {
    private static final String RESERVE = "if (word.compareAndSet(seen, seen + 1)) { return Reservation.RESERVED; }";
    private static final String GET = "public int get() {";

    @TempDir
    Path folder;

    private Check edited(String check, String... oldAndNew) throws Exception {
        edit(folder, "AtomicCtl", oldAndNew);
        return named(run(folder, check), check);
    }

    @Test
    void incrementThatIsNoCasIsRefuted() throws Exception {
        Check check = edited("write/tryReserve", RESERVE, "word.set(seen + 1); return Reservation.RESERVED;");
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

    @Test
    void retryWithoutAFreshLookAtTheStateIsRefuted() throws Exception {
        Check check = edited(
                "induction/within-bound",
                RESERVE,
                "while (!word.compareAndSet(seen, seen + 1)) { seen = word.get();"
                        + " if (workerCountOf(seen) >= Math.min(bound, CAPACITY)) { return Reservation.FULL; } }"
                        + " return Reservation.RESERVED;");
        assertRefuted(check, "within-bound", "compareAndSet finds", "get finds", "and writes", "returns RESERVED");
    }

    @Test
    void faultsOfSingleMethodsAreEachRefutedUnderTheirInvariant() throws Exception {
        edit(
                folder,
                "AtomicCtl",
                "new AtomicInteger(ctlOf(RUNNING, 0))",
                "new AtomicInteger(ctlOf(RUNNING, 1))",
                "Math.min(bound, CAPACITY)",
                "(bound & CAPACITY)",
                "<= Math.max(floor, 0)",
                "< Math.max(floor, 1)",
                "runStateOf(seen) >= bits ||",
                "runStateOf(seen) == bits ||",
                "seen != ctlOf(STOP, 0)",
                "runStateOf(seen) != STOP");
        List<Check> checks = run(folder, "write/", "induction/forward-only");
        assertRefuted(named(checks, "write/initial"), "word-layout", "0xE0000001 (RUNNING, count 1)");
        assertRefuted(named(checks, "write/tryReserve"), "within-bound", "break its contract");
        assertRefuted(named(checks, "write/tryRetire"), "keeps-core", "returns true");
        assertRefuted(named(checks, "write/advanceRunState"), "forward-only", "no edge");
        assertRefuted(named(checks, "induction/forward-only"), "forward-only", "advanceRunState");
        assertRefuted(named(checks, "write/tryTidy"), "terminated-once", "(STOP, count ", "(TIDYING, count 0)");
        assertProved(List.of(named(checks, "write/release"), named(checks, "write/markTerminated")));
    }

    @Test
    void theoremIsOpenWhileItsHypothesisIsRefuted() throws Exception {
        Check check = edited("induction/forward-only", "AtomicInteger(ctlOf(RUNNING, 0))", "AtomicInteger(1 << 31)");
        assertInconclusive(check, "rests on word-layout, which is refuted");
    }

    @Test
    void otherCorrectLoopIsStillProved() throws Exception {
        Check check = edited(
                "write/tryRetire",
                "public boolean tryRetire(int floor) { while (true) { int seen = word.get();",
                "public boolean tryRetire(int floor) { for (int seen = word.get();; seen = word.get()) {",
                "word.compareAndSet(seen, seen - 1)",
                "word.weakCompareAndSetVolatile(seen, seen - 1)");
        assertProved(List.of(check));
    }

    @Test
    void newWriterIsFoundAndHeldToTheRules() throws Exception {
        edit(
                folder,
                "AtomicCtl",
                GET,
                "public void reset() { word.set(RUNNING); } public void touch() { word.getAndAdd(0); }"
                        + " public void update() { word.updateAndGet(Math::abs); } " + GET);
        List<Check> checks = run(folder, "write/reset", "write/touch", "write/update");
        assertRefuted(named(checks, "write/reset"), "forward-only");
        assertInconclusive(named(checks, "write/touch"), "has no contract");
        assertInconclusive(named(checks, "write/update"), "cannot follow a lambda");
    }

    @Test
    void writeThatNoRouteCoversIsNeverAPass() throws Exception {
        Check check = edited("induction/forward-only", GET, "private void hidden() { word.set(0); } " + GET);
        assertInconclusive(check, "no obligation covers the write at AtomicCtl.java:");
    }

    @Test
    void writeThatCanNeverHappenIsVacuous() throws Exception {
        Check check = edited("write-sites", GET, GET + " if (workerCountOf(word.get()) < 0) { word.set(0); }");
        assertInconclusive(check, "true vacuously");
    }

    @Test
    void escapeOfTheAtomicIntegerIsNeverAPass() throws Exception {
        assertInconclusive(
                edited("write-sites", GET, "public Object leak() { return word; } " + GET),
                "may escape from AtomicCtl.leak");
        assertInconclusive(edited("write-sites", "private final AtomicInteger", "final AtomicInteger"), "may escape");
        assertInconclusive(
                edited("write-sites", GET, "public class Inner { public void reset() { word.set(0); } } " + GET),
                "may escape through its field");
    }
}
