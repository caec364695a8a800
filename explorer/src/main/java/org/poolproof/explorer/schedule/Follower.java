package org.poolproof.explorer.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass.Origin;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.schedule.RealStack.Call;
import org.poolproof.explorer.schedule.Schedule.Verb;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;

/**
 * Follows one thread, and finds for the end of each step a point at which a real thread can be held.
 *
 * <p>A step may end inside a model, where a real thread never is. If nothing has happened since the last instruction of
 * real code, the thread is held there. Otherwise it runs on until it waits, or is back in real code.
 */
final class Follower {

    final Track track = new Track();
    final RealStack stack;

    /** The thread that started it; null for the first. */
    final @Nullable Follower parent;

    /** The length in nanoseconds of its latest wait; 0 if that is not known. */
    long waitsFor;

    /** The index of the point just before its latest reading of the clock. */
    int reading = -1;

    /** A model has looked for an interrupt in {@code step}, as the real class does at {@code point}. */
    private record Look(Turns.Step step, int call, int point) {}

    private @Nullable Look look;

    /** Whether the library call that it is in has made its last try, as a real one does only once its time is up. */
    boolean hasGivenUp;

    /** The index of the first point after the latest thing that another thread could notice. */
    private int clean;

    /** The index of the latest point in real code. */
    private int real = -1;

    private int pause = -1;

    /** Whether it has been let go on inside a library, and has not come out. */
    private boolean isInside;

    private int progress;
    private int held;

    Follower(Schedule.Driver driver, @Nullable Follower parent) {
        this.parent = parent;
        stack = new RealStack(driver);
    }

    void stepBegins(Execution run) {
        progress = 0;
        held = run.thread().held().size();
    }

    /** The thread has done something that another could notice. */
    void acted() {
        clean = track.last() + 1;
    }

    /** Returns the call that is about to go on. */
    Call advances(Execution run) {
        catchUp(run);
        Call top = stack.top(run);
        Frame frame = run.thread().top();
        boolean isFirst = top.pc < 0;
        if (RealStack.moves(top, frame)) {
            List<Call> calls = stack.calls();
            int entry = isFirst && calls.size() > 1 ? calls.get(calls.size() - 2).entry : -1;
            top.entry = -1;
            top.timed = null;
            if (top.isReal) {
                top.point = entry >= 0 ? entry : add(new Place(top.method, top.pc, top.callers));
                real = top.point;
                look = null;
                hasGivenUp = false;
            }
        }
        return top;
    }

    private void catchUp(Execution run) {
        if (run.step().progress() != progress || run.thread().held().size() != held) {
            acted();
        }
        progress = run.step().progress();
        held = run.thread().held().size();
    }

    /** Adds a point at which a real thread can be held. The first after a wait is one at which it has to be. */
    int add(Object point) {
        int index = track.add(point);
        if (isInside) {
            track.stopAt(index);
            isInside = false;
        }
        return index;
    }

    /** As {@link #add}, for a point in code that only a real JVM runs, at which the step is to end if it ends soon. */
    int addPause(Object point) {
        real = add(point);
        pause = real;
        return real;
    }

    /** The index of the entry of {@code method}, which {@code caller} is calling. */
    int entryOf(Execution run, Call caller, GuestMethod method) {
        if (caller.entry < 0) {
            caller.entry = add(new Place(method, 0, stack.callersOf(run, method)));
        }
        return caller.entry;
    }

    int lastReal() {
        return real;
    }

    /** The index of the point at which to hold the thread, now that its step has ended. */
    int hold(Execution run) {
        catchUp(run);
        if (run.thread().frames().isEmpty()) {
            return track.add(Verb.RUN_TO_ITS_END);
        }
        stack.top(run);
        TimedCall timed = timedCall();
        if (real >= clean) {
            int point = outermostCleanPoint(run);
            if (timed != null && point >= timed.entry) {
                timed.lingers = true;
            }
            return point;
        }
        if (timed != null) {
            timed.lingers = true;
        }
        if (!isInside && (clean > 0 || real >= 0 || run.step().progress() > 0)) {
            isInside = true;
            track.stopAt(track.add(hasGivenUp ? Verb.RUN_OUT_OF_ITS_CALL : Verb.RUN_UNTIL_IT_WAITS));
        }
        return track.last();
    }

    /** Leaves the calls into libraries in which nothing has happened yet, since the place of a call says more. */
    private int outermostCleanPoint(Execution run) {
        int point = real;
        if (real == pause) {
            return point;
        }
        List<Call> calls = stack.calls();
        for (int i = calls.size() - 1; i >= 0; i--) {
            Call call = calls.get(i);
            if (call.isReal) {
                if (call.point < clean) {
                    break;
                }
                point = call.point;
                if (RealStack.isOwn(run, call.method)) {
                    break;
                }
            }
        }
        return point;
    }

    /** Notes that {@code caller} makes a call with a time limit. */
    void callsTimed(Execution run, Call caller, GuestMethod method, Timing timing) {
        if (caller.timed == null && timedCall() == null) {
            caller.timed = new TimedCall(track, entryOf(run, caller, method), Verb.SHORTEN_WAIT);
            timing.add(caller.timed);
        }
    }

    /** The call with a time limit that the thread is in, with no code of the user's since; null if there is none. */
    @Nullable
    TimedCall timedCall() {
        List<Call> calls = stack.calls();
        for (int i = calls.size() - 1; i >= 0; i--) {
            Call call = calls.get(i);
            if (call.timed != null || call.method.owner().origin() == Origin.USER) {
                return call.timed;
            }
        }
        return null;
    }

    void readsTheClock() {
        reading = isInside ? track.last() : real;
        acted();
    }

    void wakesForNoReason() {
        if (isInside) {
            track.onLeaving(track.last(), Verb.WAKE, 0);
        } else {
            // It has not parked yet, and so need not.
            track.onLeaving(real, Verb.RETURN, 0);
        }
    }

    void looksForAnInterrupt(Execution run, Turns.Step step) {
        GuestMethod interrupted = run.classes().named("java/lang/Thread").method("interrupted()Z");
        look = new Look(
                step, real, track.add(new Place(interrupted, interrupted.code().size() - 1, List.of())));
    }

    /**
     * A call has returned to real code. If it did so in spite of an interrupt, a real thread has to be past its look for
     * one by the time that it comes.
     */
    void isBack(Execution run, Turns.Step step) {
        Look early = look;
        look = null;
        int flag = run.slot("java/lang/Thread", "interrupted");
        if (early != null
                && !early.step().equals(step)
                && run.memory().peek(run.thread().self(), flag).equals(1)) {
            track.stopAt(early.call());
            early.step().target = Math.max(early.step().target, early.point());
        }
    }
}
