package org.poolproof.checker.prove;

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

/** Faults planted in the protocol. */
class OwnershipTest {
    private static final String CREW = "protocol/Crew";
    private static final String TERMINATION = "protocol/Termination";
    private static final String COUNT_EXACT = "count-exact";
    private static final String FAILED_START = "if (!started) { release(worker); }";
    private static final String STAFF = "private void staffQueue() {";

    @TempDir
    Path folder;

    private Check edited(String invariant, String file, String... oldAndNew) throws Exception {
        edit(folder, file, oldAndNew);
        return named(run(folder, "induction/" + invariant), "induction/" + invariant);
    }

    @Test
    void doubleReleaseIsRefuted() throws Exception {
        Check check = edited(COUNT_EXACT, CREW, FAILED_START, "if (!started) { release(worker); ctl.release(); }");
        assertRefuted(check, COUNT_EXACT, "does not hold", "takes a slot", "releases a slot", "releases a slot");
    }

    @Test
    void releaseMissingOnlyAfterAnExceptionIsRefuted() throws Exception {
        Check check =
                edited(COUNT_EXACT, CREW, "try { started = launch(worker); } finally {", "started = launch(worker); {");
        assertRefuted(check, COUNT_EXACT, "takes a slot", "Crew.java:", " throws");
    }

    @Test
    void releaseMissingOnAnAbruptExitIsRefuted() throws Exception {
        Check check = edited(COUNT_EXACT, CREW, "release(worker); return true;", "return true;");
        assertRefuted(check, COUNT_EXACT, "neither released", "a new thread begins", "still holding the slot");
    }

    @Test
    void releaseOfASlotThatWasHandedOnIsRefuted() throws Exception {
        Check check = edited(COUNT_EXACT, CREW, "return launch(worker);", "launch(worker);");
        assertRefuted(check, COUNT_EXACT, "does not hold", "hands the slot on", "releases a slot");
    }

    @Test
    void callThatMayThrowBetweenAReleaseAndItsReturnIsRefuted() throws Exception {
        Check check = edited(
                COUNT_EXACT,
                CREW,
                "release(worker); return null;",
                "release(worker); host.wakeSubmitters(); return null;");
        assertRefuted(check, COUNT_EXACT, "releases a slot", "Host.wakeSubmitters throws");
    }

    @Test
    void ignoredReservationIsRefuted() throws Exception {
        Check check = edited(
                COUNT_EXACT,
                CREW,
                "ctl.tryReserve(bound, latest) != Reservation.RESERVED",
                "ctl.tryReserve(bound, latest) == Reservation.CLOSED");
        assertRefuted(check, COUNT_EXACT, "tryReserve returns FULL");
    }

    @Test
    void threadThatItsFactoryStartedMustBeRefusedTwice() throws Exception {
        Check unguarded = edited(COUNT_EXACT, CREW, "worker.runsOn(Thread.currentThread())", "worker != null");
        assertRefuted(unguarded, COUNT_EXACT, "a thread that the pool did not start");
        Check unchecked = edited(COUNT_EXACT, CREW, "thread.getState() != Thread.State.NEW", "false");
        assertRefuted(unchecked, COUNT_EXACT, "a thread that its factory started is registered");
    }

    @Test
    void threadThatIsStartedUnregisteredLosesItsSlot() throws Exception {
        Check check = edited(COUNT_EXACT, CREW, "roster.seat(worker, thread);", "");
        assertRefuted(check, COUNT_EXACT, "a new thread begins", "still holding the slot");
    }

    @Test
    void releaseInANewClassThatNothingCallsIsFound() throws Exception {
        Proofs.compile(folder, "Extra", """
                package org.poolproof.core;
                public final class Extra { public static void drop(AtomicCtl ctl) { ctl.tryRetire(3); } }
                """);
        assertRefuted(
                named(run(folder, COUNT_EXACT), "induction/count-exact"), COUNT_EXACT, "does not hold", "Extra.drop");
    }

    @Test
    void releaseInALambdaIsFound() throws Exception {
        Check check = edited(COUNT_EXACT, CREW, STAFF, STAFF + " java.util.List.of(1).forEach(one -> ctl.release());");
        assertRefuted(check, COUNT_EXACT, "does not hold", "a lambda made here");
    }

    @Test
    void protocolThatGivesItsWordAwayIsNeverAPass() throws Exception {
        Check check = edited(
                COUNT_EXACT,
                "protocol/Protocol",
                "public int word() {",
                "public Object leak() { return ctl; } public int word() {");
        assertInconclusive(check, "AtomicCtl may escape");
    }

    @Test
    void protocolThatNeverTerminatesIsNotProvedVacuously() throws Exception {
        Check check = edited("terminated-once", TERMINATION, "if (ctl.tryTidy()) {", "if (false) {");
        assertInconclusive(check, "no path runs the termination hook");
    }

    @Test
    void hookForALoserOrWithoutItsSequelIsRefuted() throws Exception {
        Check loser = edited("terminated-once", TERMINATION, "roster.wakeIdle(1); return false;", "return true;");
        assertRefuted(loser, "terminated-once", "without having entered TIDYING", "tryTidy returns false");
        Check stuck =
                edited("terminated-once", TERMINATION, "try { host.terminated(); } finally {", "host.terminated(); {");
        assertRefuted(stuck, "terminated-once", "enters TIDYING", "Host.terminated throws");
    }

    @Test
    void retirementUnderTheWrongFloorIsRefuted() throws Exception {
        Check check =
                edited("keeps-core", CREW, "Math.max(floor, demand.forQueue())", "Math.min(floor, demand.forQueue())");
        assertRefuted(check, "keeps-core", "calls Host.poll", "tryRetire releases a slot");
    }

    @Test
    void harmlessRearrangementIsStillProved() throws Exception {
        Check check = edited(
                COUNT_EXACT,
                CREW,
                "ctl.tryReserve(bound, latest) != Reservation.RESERVED",
                "!reserve(bound, latest)",
                STAFF,
                "private boolean reserve(int bound, RunState latest) { Reservation answer = ctl.tryReserve(bound, latest);"
                        + " return answer != Reservation.FULL && answer != Reservation.CLOSED; } " + STAFF);
        assertProved(List.of(check));
    }
}
