package org.poolproof.explorer.vm;

import java.util.Collections;
import java.util.function.BooleanSupplier;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.GuestMethod.Kind;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution.Mode;
import org.poolproof.explorer.vm.Location.Protection;

/** The monitor of each object, on which {@code synchronized} and the models of locks are built. */
public final class Monitors {
    private static final int MAX_HOLDS = 200;

    private final Execution run;

    Monitors(Execution run) {
        this.run = run;
    }

    public int holds(HeapObject mutex) {
        return Collections.frequency(run.thread.held, mutex);
    }

    /** Takes the monitor for {@code synchronized} in {@code method}. */
    void synchronize(HeapObject monitor, GuestMethod method) {
        // The real Thread uses its own monitor, which the model does not.
        if (method.owner().origin() == GuestClass.Origin.USER
                && run.machine().bodies().modelsThreads()
                && run.heap().typeOf(monitor).extendsClass("java/lang/Thread")) {
            run.machine().bodies().needReal(Bodies.THREAD);
        }
        lock(monitor);
    }

    public void lock(HeapObject mutex) {
        if (!run.thread.held.contains(mutex) && isContended(mutex)) {
            boolean merges = merges(mutex);
            if (run.isDivisible()) {
                run.step().beforeLock();
            }
            if (run.isDivisible() && run.machine().tracksThreadStates()) {
                showBlocked(isTaken(mutex));
            }
            if (isTaken(mutex)) {
                throw run.isDivisible() ? run.step().lockIsTaken() : blockedInsideModel();
            }
            if (run.isDivisible()) {
                run.step().locked(merges);
                run.listener.locks(run, mutex, "takes %s");
            }
        } else if (run.isAlone()) {
            run.memory().read(mutex, HeapObject.LOCK);
        }
        enter(mutex);
    }

    /** As {@link #lock}, but a thread that {@code givesUp} may return false instead, whether or not it would have to wait. */
    public boolean lockUnless(HeapObject mutex, BooleanSupplier givesUp) {
        if (!run.thread.held.contains(mutex) && isContended(mutex) && run.isDivisible()) {
            run.step().beforeLock();
            if (givesUp.getAsBoolean() && run.choose(2) == 0) {
                return false;
            }
        }
        lock(mutex);
        return true;
    }

    private void showBlocked(boolean blocked) {
        run.step().boundary();
        GuestMethod show = run.classes().named(Machine.LIFE).method("showBlocked(Z)Z");
        if (run.call(show, Values.of(blocked)).equals(1) && blocked) {
            throw new Step.Cut();
        }
    }

    public boolean tryLock(HeapObject mutex) {
        if (!run.thread.held.contains(mutex) && isLocked(mutex)) {
            run.listener.locks(run, mutex, "finds %s taken");
            return false;
        }
        run.listener.locks(run, mutex, "takes %s");
        enter(mutex);
        return true;
    }

    public boolean isLocked(HeapObject mutex) {
        if (!isContended(mutex)) {
            return isTaken(mutex);
        }
        // A thread that looks at a lock without waiting can see every moment at which it is held.
        locate(mutex).expose();
        if (run.isDivisible()) {
            run.step().racing();
        }
        return isTaken(mutex);
    }

    public void unlock(HeapObject mutex) {
        if (holds(mutex) == 1 && isContended(mutex) && run.isDivisible() && !merges(mutex)) {
            run.step().racing();
            run.listener.locks(run, mutex, "releases %s");
        } else if (holds(mutex) == 1 && isContended(mutex) && run.isDivisible() && run.isProgram()) {
            run.listener.locks(run, mutex, "releases %s");
        }
        release(mutex);
    }

    /** Unlocks without ending the step, as an exception that leaves a synchronized method must. */
    void release(HeapObject mutex) {
        int hold = run.thread.held.lastIndexOf(mutex);
        if (hold < 0) {
            throw run.raise("java/lang/IllegalMonitorStateException", null);
        }
        if (holds(mutex) == 1 && isRecorded()) {
            if (isContended(mutex)) {
                locate(mutex);
                run.step().unlocked();
            }
            run.heap().set(mutex, HeapObject.LOCK, 0);
            if (isContended(mutex)) {
                run.model().release(mutex, HeapObject.LOCK);
            }
        }
        run.thread.held.remove(hold);
    }

    private void enter(HeapObject mutex) {
        if (run.thread.held.size() == MAX_HOLDS) {
            throw new Unsupported("a thread that holds locks over " + MAX_HOLDS + " times");
        }
        if (isRecorded() && !run.thread.held.contains(mutex)) {
            run.heap().set(mutex, HeapObject.LOCK, 1);
            if (isContended(mutex)) {
                run.model().acquire(mutex, HeapObject.LOCK);
            }
        }
        run.thread.held.add(mutex);
    }

    /** Whether the thread may still hold the lock when another runs. */
    private boolean isRecorded() {
        return run.mode == Mode.STEP || run.mode == Mode.SET_UP;
    }

    private boolean isContended(HeapObject mutex) {
        return run.mode == Mode.STEP && !run.memory().isPrivate(mutex);
    }

    private boolean isTaken(HeapObject mutex) {
        return run.heap().get(mutex, HeapObject.LOCK).equals(1);
    }

    private boolean merges(HeapObject mutex) {
        return locate(mutex).protection == Protection.LOCK
                && run.machine().assumptions.mergesLocks
                && !run.machine().tracksThreadStates();
    }

    private RuntimeException blockedInsideModel() {
        return run.thread.top().kind == Kind.BLOCKING
                ? new Step.Blocked()
                : new Unsupported("a wait for a lock inside a library call that is modelled as indivisible");
    }

    private Location locate(HeapObject mutex) {
        Location location = run.memory().locate(mutex, HeapObject.LOCK);
        if (!location.written) {
            throw run.audit.firstWrite(mutex, location, () -> {});
        }
        if (!run.isDivisible() && run.thread.top().kind != Kind.PLAIN) {
            location.expose();
        }
        return location;
    }
}
