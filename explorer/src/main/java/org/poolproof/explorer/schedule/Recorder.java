package org.poolproof.explorer.schedule;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestClass.Origin;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.schedule.RealStack.Call;
import org.poolproof.explorer.schedule.Schedule.Driver;
import org.poolproof.explorer.schedule.Schedule.Need;
import org.poolproof.explorer.schedule.Schedule.Order;
import org.poolproof.explorer.schedule.Schedule.Verb;
import org.poolproof.explorer.value.Time;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.value.Zone;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Machine;

/** Hears the set-up and the steps of a counterexample, and makes a {@link Schedule} of them. */
public final class Recorder implements Listener {

    /** How often a cycle is to be taken: enough to see it repeat, though three threads may swap their parts. */
    public static final int ROUNDS = 8;

    /** The methods whose results the explorer makes up, so that a real JVM has to be given the same. */
    private static final String MADE_UP = "org/poolproof/explorer/(Explore\\.index|guest/Vm\\.choose)"
            + "|java/util/(Random|SplittableRandom|concurrent/ThreadLocalRandom|random/RandomGenerator)\\.next(Int|Long|Boolean|Float|Double|SecondarySeed)"
            + "|java/util/concurrent/(ThreadLocalRandom|atomic/Striped64)\\.(get|advance)Probe";

    private static final String UNCAUGHT = "java.lang.Thread.dispatchUncaughtException";

    /** Where a thread that has left a condition's wait set is about to take the lock again. */
    private static final String RELOCKS = "java.util.concurrent.locks.AbstractQueuedSynchronizer.acquire"
            + "(Ljava/util/concurrent/locks/AbstractQueuedSynchronizer$Node;IZZZJ)I";

    private final Driver driver;
    private final boolean isProgram;
    private final Timing timing = new Timing();
    private final Turns turns = new Turns(timing);
    private final Set<Liberty> liberties = EnumSet.noneOf(Liberty.class);
    private final Set<String> classes = new HashSet<>();
    private final Set<Need> needs = EnumSet.noneOf(Need.class);

    /** In the order of their starts. A thread's label is its index here. */
    private final List<Follower> followers = new ArrayList<>();

    private final IdentityHashMap<HeapObject, Follower> pinned = new IdentityHashMap<>();
    private Map<Integer, String> shared = new HashMap<>();
    private Follower current;
    private @Nullable Execution latest;
    private Turns.Step step;

    /** The method whose result is being made up, until it turns out to run its own code. */
    private @Nullable GuestMethod answering;

    private @Nullable String obstacle;
    private @Nullable String thrown;

    /** Hears the set-up at once. */
    public Recorder(Machine machine, Driver driver) {
        this.driver = driver;
        isProgram = machine.subject().isProgram();
        current = new Follower(driver, null);
        followers.add(current);
        step = turns.begin(current);
        machine.rehearse(this);
        step.target = current.hold(Objects.requireNonNull(latest));
        pinned.clear();
        pinned.put((HeapObject) machine.mainThread(), current);
        List<HeapObject> started = machine.startedInSetUp();
        for (int i = 0; i < started.size(); i++) {
            if (started.get(i).isPinned()) {
                pinned.put(started.get(i), followers.get(i + 1));
            } else {
                shared.put(machine.firstNumberOf(started.get(i)), Integer.toString(i + 1));
            }
        }
    }

    /** The labels of the threads that the latest step met, by binding; at first, by their numbers in the set-up. */
    public Map<Integer, String> sharedLabels() {
        return shared;
    }

    /** Takes what the trace says of the latest step. */
    public void told(String thread, List<Trace.Step> rows) {
        turns.told(step, thread, rows);
    }

    /** The way to the fault, or one round of its cycle, is over. */
    public void legEnds() {
        turns.legEnds();
    }

    /** {@code next} is all that the threads can do after the last step, and {@code view} what a conjecture sees then. */
    public Schedule schedule(List<Effect> next, int[] view) {
        if (turns.loops() || (!step.isLast && next.stream().allMatch(effect -> effect.optional))) {
            needs.add(Need.REST);
        }
        if (next.stream().anyMatch(effect -> effect.timeOut)) {
            needs.add(Need.TIMERS_PENDING);
        }
        timing.finish();
        Turns.Written written = turns.write(followers, isProgram ? "main" : "set-up");
        if (timing.needsHaste()) {
            needs.add(Need.HASTE);
        }
        return new Schedule(
                written.first(),
                written.parents(),
                written.turns(),
                turns.loops(),
                written.cycle(),
                liberties,
                needs,
                classes,
                IntStream.of(view).boxed().toList(),
                obstacle != null ? obstacle : timing.obstacle(),
                thrown);
    }

    @Override
    public void stepBegins(Execution run) {
        HeapObject self = run.thread().self();
        current = self.isPinned()
                ? Objects.requireNonNull(pinned.get(self))
                : followers.get(Integer.parseInt(Objects.requireNonNull(self.label())));
        current.stepBegins(run);
        step = turns.begin(current);
    }

    @Override
    public void stepEnds(Execution run) {
        step.target = step.isLast ? current.track.last() : current.hold(run);
        shared = run.heap().labels();
    }

    @Override
    public void started(Execution run, HeapObject thread) {
        Follower child = new Follower(driver, current);
        if (thread.isPinned()) {
            pinned.put(thread, child);
        } else {
            thread.label(Integer.toString(followers.size()));
        }
        followers.add(child);
        step.started.add(child);
        current.acted();
    }

    @Override
    public void advances(Execution run) {
        latest = run;
        if (step.isLast) {
            return;
        }
        Call top = current.advances(run);
        GuestClass owner = top.method.owner();
        if (top.method.equals(answering) && !top.method.name().equals("getProbe")) {
            answering = null;
        }
        if (top.isReal && owner.origin() != Origin.JDK) {
            classes.add(owner.name());
        }
        if (owner.simpleName().equals("ThreadForEach")) {
            needs.add(Need.THREAD_FOR_EACH_TASK);
        }
        boolean keepsBooks = driver == Driver.REWRITTEN
                && owner.origin() == Origin.SCENARIO
                && top.method.kind() == GuestMethod.Kind.GHOST
                && !top.isHook;
        if (keepsBooks || (is(top.method, "Life", "show") && current.stack.isIn("Life", "showBlocked"))) {
            current.acted();
        }
    }

    @Override
    public void calls(Execution run, GuestMethod method, Object[] arguments) {
        if (step.isLast) {
            return;
        }
        Call caller = current.stack.top(run);
        if (caller.callsForReal) {
            callsForReal(run, caller, method);
        }
        if (is(method, "Vm", "deadline")) {
            current.waitsFor = arguments[0] instanceof Long nanos ? nanos : 0;
        } else if ((is(method, "Vm", "expire") || is(method, "Vm", "giveUp") || is(method, "Vm", "elapse"))
                && !arguments[0].equals(0L)) {
            if (!current.hasGivenUp) {
                expires(!method.name().equals("elapse"));
            }
            current.hasGivenUp |= method.name().equals("giveUp");
        } else if (is(method, "Jvm", "isInterruptedAlready") && run.isStep()) {
            current.looksForAnInterrupt(run, step);
        } else if (isProgram
                && method.name().equals("dying")
                && method.owner().origin() == Origin.SCENARIO
                && run.isStep()) {
            thrown = run.heap().typeOf((HeapObject) arguments[1]).name().replace('/', '.');
            current.track.onLeaving(current.add(UNCAUGHT), Verb.NOTE_EXCEPTION, 0);
            step.isLast = true;
        } else if (is(method, "Vm", "fail") && run.isStep()) {
            current.add(lastPoint());
            step.isToldLast = current.stack.calls().stream()
                    .anyMatch(call -> call.method.name().equals("timedOut"));
            step.isLast = true;
        }
    }

    private void callsForReal(Execution run, Call caller, GuestMethod method) {
        // A model stands for the real class's method of the same signature.
        GuestMethod real = method;
        if (method.owner().origin() == Origin.STAND_IN && !method.isStatic()) {
            MethodInsnNode call = (MethodInsnNode) run.thread().top().instruction();
            Object receiver = run.thread().top().peek(Type.getArgumentCount(call.desc));
            real = Objects.requireNonNullElse(
                    run.heap().typeOf((HeapObject) receiver).apparent().findMethod(method.signature()), method);
        }
        if (TimedCall.isOne(real)) {
            current.callsTimed(run, caller, real, timing);
        } else if (method.owner().name().concat("." + method.name()).matches(MADE_UP)) {
            if (caller.isReal) {
                current.entryOf(run, caller, method);
                answering = method;
            }
        } else if (driver == Driver.REWRITTEN && is(method, "Vm", "boundary") && caller.entry < 0) {
            caller.entry = current.addPause(Schedule.PAUSE);
        }
    }

    private void expires(boolean couldBeWoken) {
        TimedCall call = current.timedCall();
        if (call == null && couldBeWoken && current.stack.isIn("ObjectPatch", "await")) {
            call = new TimedCall(current.track, current.track.last(), Verb.WAKE);
            timing.add(call);
        }
        if (call != null) {
            call.expires = true;
        }
        timing.elapses(current.waitsFor);
        if (driver == Driver.SAME && couldBeWoken) {
            step.told = new Order(Verb.TELL_OF_TIME_OUT, "", current.waitsFor);
        }
        step.expiry = new Turns.Expiry(current.waitsFor, call);
    }

    /** How far the thread has to go for a real JVM to do what the scenario is about to object to. */
    private Object lastPoint() {
        Call real = current.stack.innermostReal();
        boolean inHook = current.stack.calls().stream().anyMatch(call -> call.isHook);
        if (isProgram || (inHook && real == null)) {
            return Verb.RUN_TO_ITS_END;
        }
        return real != null && inHook ? new Place(real.method, real.pc + 1, real.callers) : Verb.RUN_UNTIL_IT_WAITS;
    }

    @Override
    public void returned(Execution run, Object result) {
        if (step.isLast) {
            return;
        }
        List<Call> before = current.stack.calls();
        Call callee = before.get(before.size() - 1);
        boolean wasInDriver = callee.method.owner().origin() == Origin.SCENARIO && !callee.isHook;
        Call caller = current.stack.top(run);
        String name = run.thread().top().instruction() instanceof MethodInsnNode call ? call.name : "";
        if (answering != null && name.equals(answering.name()) && caller.entry >= 0) {
            if (result instanceof Number number && !(name.equals("choose") && number.intValue() == 0)) {
                current.track.onLeaving(
                        caller.entry,
                        new Order(
                                Verb.RETURN,
                                number instanceof Float || number instanceof Double
                                        ? Double.toString(number.doubleValue())
                                        : "",
                                number.longValue()));
            }
            answering = null;
        } else if (result instanceof Time && name.matches("nanoTime|currentTimeMillis")) {
            current.readsTheClock();
        } else if (result instanceof Long time && name.equals("nanoTime") && !wasInDriver && run.isStep()) {
            current.readsTheClock();
            timing.readsOwnClock(current, time);
        } else if (is(caller.method, "Waits", "await")
                && name.equals("sleep")
                && current.stack.isIn("ConditionModel", "sleep")) {
            current.track.add(RELOCKS);
        } else if (driver == Driver.REWRITTEN
                && caller.isReal
                && name.equals("newThread")
                && result.equals(Values.NULL)
                && wasInDriver) {
            current.track.stopAt(caller.point);
            current.track.onLeaving(current.add("newThread"), Verb.RETURN, 0);
        }
        if (caller.isReal) {
            current.isBack(run, step);
        }
    }

    @Override
    public void thrown(Execution run, HeapObject exception) {
        if (run.thread().frames().isEmpty()) {
            return;
        }
        Call top = current.stack.top(run);
        GuestClass type = run.heap().typeOf(exception);
        if (!step.isLast
                && !top.callsForReal
                && top.method.owner().origin() == Origin.SCENARIO
                && type.origin() == Origin.SCENARIO
                && type.extendsClass("java/lang/OutOfMemoryError")) {
            current.track.onLeaving(
                    current.lastReal(),
                    new Order(Verb.RUN_OUT_OF_MEMORY, type.name().replace('/', '.'), 0));
        }
    }

    @Override
    public void comparesTimes(Execution run, Zone before, Zone after) {
        if (run.isStep()) {
            timing.compared(before, after, current.track, current.reading, current.timedCall());
        }
    }

    @Override
    public void accessed(Execution run, Access access) {
        if (access.action() == Action.STALE_READ) {
            needs.add(Need.STALE_READ);
            obstacle = "it needs a stale read, at " + run.position()
                    + ", and a thread that a debugger holds always sees the latest write";
        }
    }

    @Override
    public void takes(Liberty liberty) {
        liberties.add(liberty);
        if (liberty == Liberty.WAKE_UP) {
            current.wakesForNoReason();
        } else if (obstacle == null && (liberty == Liberty.WEAK_CAS || liberty == Liberty.WAKE_UP_OF_A_CONDITION)) {
            obstacle = "it needs " + liberty.words() + ", which the contract allows, and this JVM cannot be made to do";
        }
    }

    static boolean is(GuestMethod method, String owner, String name) {
        return method.name().equals(name)
                && method.owner().origin() != Origin.USER
                && method.owner().simpleName().equals(owner);
    }
}
