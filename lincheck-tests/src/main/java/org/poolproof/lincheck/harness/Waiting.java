package org.poolproof.lincheck.harness;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Lets the threads of a race wait for a condition. No clock is involved: if the condition never comes, Lincheck sees at
 * once that no thread can go on, and reports the schedule.
 */
public final class Waiting {
    private final ThreadTable table;

    Waiting(ThreadTable table) {
        this.table = table;
    }

    /** Waits until the condition holds or the thread is interrupted, and keeps the interrupt status. */
    void until(BooleanSupplier condition) {
        while (!table.isOver(condition)) {
            table.fallAsleep(condition);
            // Somebody may be waiting for the pool to come to rest.
            changed();
            LockSupport.park();
            table.wakeUp();
        }
    }

    /** Wakes the threads whose condition holds now. Waking the others would only add schedules. */
    public void changed() {
        for (Thread due = table.nextDue(); due != null; due = table.nextDue()) {
            LockSupport.unpark(due);
        }
    }
}
