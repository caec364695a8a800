package org.poolproof.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AtomicCtlTest {
    private final AtomicCtl ctl = new AtomicCtl();

    private void assertWord(RunState state, int count) {
        assertEquals(List.of(state, count), List.of(RunState.of(ctl.get()), Ctl.workerCountOf(ctl.get())));
    }

    @Test
    void aNewWordIsRunningWithCountZero() {
        assertEquals(0xE0000000, ctl.get());
    }

    @Test
    void reservationsStopAtTheBound() {
        assertSame(Reservation.FULL, ctl.tryReserve(-1, RunState.RUNNING));
        assertSame(Reservation.RESERVED, ctl.tryReserve(1, RunState.RUNNING));
        assertSame(Reservation.FULL, ctl.tryReserve(1, RunState.RUNNING));
        assertSame(Reservation.RESERVED, ctl.tryReserve(1 << 29, RunState.RUNNING));
        assertWord(RunState.RUNNING, 2);
    }

    @Test
    void reservationsStopPastTheLatestStateAndAlwaysAtStop() {
        ctl.advanceRunState(RunState.SHUTDOWN);
        assertSame(Reservation.CLOSED, ctl.tryReserve(9, RunState.RUNNING));
        assertSame(Reservation.RESERVED, ctl.tryReserve(9, RunState.SHUTDOWN));
        ctl.advanceRunState(RunState.STOP);
        assertSame(Reservation.CLOSED, ctl.tryReserve(9, RunState.TERMINATED));
        assertWord(RunState.STOP, 1);
    }

    @Test
    void theCountNeverGoesBelowTheFloorOrZero() {
        assertSame(Reservation.RESERVED, ctl.tryReserve(1, RunState.RUNNING));
        assertFalse(ctl.tryRetire(1));
        assertTrue(ctl.tryRetire(0));
        assertFalse(ctl.tryRetire(-1));
        assertThrows(IllegalStateException.class, ctl::release);
        assertWord(RunState.RUNNING, 0);
    }

    @Test
    void theStateNeverGoesBack() {
        ctl.advanceRunState(RunState.STOP);
        ctl.advanceRunState(RunState.SHUTDOWN);
        assertWord(RunState.STOP, 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"RUNNING", "TIDYING", "TERMINATED"})
    void onlyTheTwoShutdownsAreTargets(RunState target) {
        assertThrows(IllegalArgumentException.class, () -> ctl.advanceRunState(target));
        assertWord(RunState.RUNNING, 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHUTDOWN", "STOP"})
    void tidyingIsEnteredOnceAtCountZeroAfterAShutdown(RunState shutdown) {
        assertFalse(ctl.tryTidy());
        assertSame(Reservation.RESERVED, ctl.tryReserve(1, RunState.RUNNING));
        ctl.advanceRunState(shutdown);
        assertFalse(ctl.tryTidy());
        ctl.release();
        assertThrows(IllegalStateException.class, ctl::markTerminated);
        assertTrue(ctl.tryTidy());
        assertFalse(ctl.tryTidy());
        assertWord(RunState.TIDYING, 0);
        ctl.markTerminated();
        assertWord(RunState.TERMINATED, 0);
    }
}
