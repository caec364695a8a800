package org.poolproof.checker.explore.vm;

import java.util.Collections;
import org.poolproof.checker.explore.code.GuestMethod.Kind;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.Execution.Mode;
import org.poolproof.checker.explore.vm.Location.Protection;

/** The monitor of each object, on which {@code synchronized} and the models of locks are built. */
public final class Monitors {
    private static final int MAX_HOLDS = 50;

    private final Execution run;

    Monitors(Execution run) {
        this.run = run;
    }

    public int holds(HeapObject mutex) {
        return Collections.frequency(run.thread.held, mutex);
    }

    public void lock(HeapObject mutex) {
        if (!run.thread.held.contains(mutex) && isContended(mutex)) {
            boolean merges = merges(mutex);
            if (run.isDivisible()) {
                run.step().beforeLock();
            }
            if (isTaken(mutex)) {
                throw run.isDivisible() ? run.step().lockIsTaken() : blockedInsideModel();
            }
            if (run.isDivisible()) {
                run.step().locked(merges);
                run.narrator.lock(run, mutex, "takes %s");
            }
        }
        enter(mutex);
    }

    public boolean tryLock(HeapObject mutex) {
        if (!run.thread.held.contains(mutex) && isLocked(mutex)) {
            run.narrator.lock(run, mutex, "finds %s taken");
            return false;
        }
        run.narrator.lock(run, mutex, "takes %s");
        enter(mutex);
        return true;
    }

    public boolean isLocked(HeapObject mutex) {
        if (!isContended(mutex)) {
            return run.thread.held.contains(mutex);
        }
        noteProbe(mutex);
        if (run.isDivisible()) {
            run.step().racing();
        }
        return isTaken(mutex);
    }

    public void unlock(HeapObject mutex) {
        if (holds(mutex) == 1 && isContended(mutex) && run.isDivisible() && !merges(mutex)) {
            run.step().racing();
            run.narrator.lock(run, mutex, "releases %s");
        }
        release(mutex);
    }

    /** Unlocks without ending the step, as an exception that leaves a synchronized method must. */
    void release(HeapObject mutex) {
        int hold = run.thread.held.lastIndexOf(mutex);
        if (hold < 0) {
            throw run.raise("java/lang/IllegalMonitorStateException");
        }
        if (holds(mutex) == 1 && run.mode == Mode.STEP) {
            if (isContended(mutex)) {
                locate(mutex);
                run.step().unlocked();
            }
            run.heap().set(mutex, HeapObject.LOCK, 0);
        }
        run.thread.held.remove(hold);
    }

    private void enter(HeapObject mutex) {
        if (run.thread.held.size() == MAX_HOLDS) {
            throw new Unsupported("a thread that holds locks over " + MAX_HOLDS + " times");
        }
        if (run.mode == Mode.STEP && !run.thread.held.contains(mutex)) {
            run.heap().set(mutex, HeapObject.LOCK, 1);
        }
        run.thread.held.add(mutex);
    }

    private boolean isContended(HeapObject mutex) {
        return run.mode == Mode.STEP && !run.memory().isPrivate(mutex);
    }

    private boolean isTaken(HeapObject mutex) {
        return run.heap().get(mutex, HeapObject.LOCK).equals(1);
    }

    private boolean merges(HeapObject mutex) {
        return locate(mutex).protection == Protection.LOCK && run.machine().assumptions.mergesLocks;
    }

    /** A thread that looks at a lock without waiting can see every moment at which it is held. */
    private void noteProbe(HeapObject mutex) {
        Location location = locate(mutex);
        if (location.protection != Protection.NONE) {
            throw new Restart(() -> location.protection = Protection.NONE);
        }
    }

    private RuntimeException blockedInsideModel() {
        return run.thread.top().kind == Kind.BLOCKING
                ? new Step.Blocked()
                : new Unsupported("a wait for a lock inside a library call that is modelled as indivisible");
    }

    private Location locate(HeapObject mutex) {
        Location location = run.memory().locate(mutex, HeapObject.LOCK);
        if (!location.written) {
            throw new Restart(() -> location.written = true);
        }
        if (!run.isDivisible() && location.protection != Protection.NONE && run.thread.top().kind != Kind.PLAIN) {
            throw new Restart(() -> location.protection = Protection.NONE);
        }
        return location;
    }
}
