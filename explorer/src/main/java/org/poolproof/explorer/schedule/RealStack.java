package org.poolproof.explorer.schedule;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestClass.Origin;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.schedule.Schedule.Driver;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;

/** The frames of one thread, with which of them a real JVM has too. It follows the thread from step to step. */
final class RealStack {

    /** Enough to tell one use of a library's method from another. */
    private static final int MAX_CALLERS = 3;

    /** A real JVM goes through other code there, and hides some of it. */
    private static final String PLUMBING = "(java/lang/(invoke|reflect)|jdk/internal/reflect)/.*";

    /** One call in progress. */
    static final class Call {
        final GuestMethod method;

        /** Whether a real JVM is in the same method at the same time. */
        final boolean isReal;

        /** Whether the explorer made this call, or one around it, to tell the scenario of an event. */
        final boolean isHook;

        /** Whether a real thread makes the calls that this one does: it is real, or part of a driver that is rewritten. */
        final boolean callsForReal;

        final List<GuestMethod> callers;
        int pc = -1;

        /** The index on the thread's track of the instruction at which it stands; -1 unless it is real. */
        int point = -1;

        /** The same for the entry of the method that it is calling; -1 if that is not on the track. */
        int entry = -1;

        /** The call that it is making, if that has a time limit which a debugger can change. */
        @Nullable
        TimedCall timed;

        private Call(
                GuestMethod method, boolean isReal, boolean isHook, boolean callsForReal, List<GuestMethod> callers) {
            this.method = method;
            this.isReal = isReal;
            this.isHook = isHook;
            this.callsForReal = callsForReal;
            this.callers = callers;
        }
    }

    private final Driver driver;
    private final List<Call> calls = new ArrayList<>();

    RealStack(Driver driver) {
        this.driver = driver;
    }

    /** Outermost first. */
    List<Call> calls() {
        return calls;
    }

    boolean isIn(String owner, String method) {
        return calls.stream().anyMatch(call -> Recorder.is(call.method, owner, method));
    }

    @Nullable
    Call innermostReal() {
        return calls.stream()
                .filter(call -> call.isReal)
                .reduce((outer, inner) -> inner)
                .orElse(null);
    }

    /** Catches up with the thread, and returns its innermost call. */
    Call top(Execution run) {
        List<Frame> frames = run.thread().frames();
        int kept = Math.min(calls.size(), frames.size());
        while (kept > 0
                && !calls.get(kept - 1).method.equals(frames.get(kept - 1).method())) {
            kept--;
        }
        calls.subList(kept, calls.size()).clear();
        while (calls.size() < frames.size()) {
            calls.add(enter(run, frames.get(calls.size())));
        }
        return calls.get(calls.size() - 1);
    }

    /** Whether {@code call} has come to another instruction. One that ends a step, or initialises a class, is tried twice. */
    static boolean moves(Call call, Frame frame) {
        boolean moves = call.pc != frame.pc() || frame.instruction() instanceof JumpInsnNode;
        call.pc = frame.pc();
        return moves;
    }

    private Call enter(Execution run, Frame frame) {
        GuestMethod method = frame.method();
        GuestClass owner = method.owner();
        Call caller = caller();
        Call below = calls.isEmpty() ? null : calls.get(calls.size() - 1);
        boolean isHook = below != null
                && (below.isHook || (frame.kind() == GuestMethod.Kind.GHOST && !isCalledBy(below, method)));
        boolean mayBeReal = !isHook && (driver == Driver.SAME || frame.kind() == GuestMethod.Kind.PLAIN);
        boolean fromDriver = caller != null && caller.method.owner().origin() == Origin.SCENARIO;
        boolean isReal = mayBeReal
                && switch (owner.origin()) {
                    case USER -> true;
                    case SCENARIO ->
                        driver == Driver.SAME && !owner.packageName().endsWith("/guest");
                    case JDK ->
                        caller != null
                                && !owner.name().matches(PLUMBING)
                                && (caller.isReal || isLife(caller) || (fromDriver && run.isUnderCheck(owner)));
                    default -> owner.name().equals("org/poolproof/explorer/Explore");
                };
        return new Call(
                method,
                isReal,
                isHook,
                isReal || (mayBeReal && owner.origin() == Origin.SCENARIO),
                isReal ? callersOf(run, method) : List.of());
    }

    /** Whether the thread's own code makes the call, where a real JVM's would too. */
    private static boolean isCalledBy(Call caller, GuestMethod method) {
        return caller.method.owner().origin() != Origin.STAND_IN
                && (caller.method.owner().origin() == Origin.GENERATED
                        || (caller.pc >= 0
                                && caller.method.code().at(caller.pc) instanceof MethodInsnNode call
                                && call.name.equals(method.name())));
    }

    private static boolean isLife(Call call) {
        return call.method.name().equals("live")
                && call.method.owner().simpleName().equals("Life");
    }

    /** The innermost call that is not the explorer's own glue, such as the class of a lambda. */
    private @Nullable Call caller() {
        for (int i = calls.size() - 1; i >= 0; i--) {
            if (calls.get(i).method.owner().origin() != Origin.GENERATED) {
                return calls.get(i);
            }
        }
        return null;
    }

    /**
     * The callers that name a call of {@code method} from here: up to the code under check; or, inside a class's
     * initialiser, up to that, since a debugger passes over any other initialiser.
     */
    List<GuestMethod> callersOf(Execution run, GuestMethod method) {
        boolean initialises = calls.stream().anyMatch(call -> isInitialiser(call.method));
        List<GuestMethod> callers = new ArrayList<>();
        GuestMethod inner = method;
        for (int i = calls.size() - 1; i >= 0; i--) {
            Call call = calls.get(i);
            if (call.method.owner().origin() == Origin.GENERATED) {
                continue;
            }
            boolean enough = initialises ? isInitialiser(inner) : isOwn(run, inner) || callers.size() == MAX_CALLERS;
            if (enough || !call.isReal || isInitialiser(inner)) {
                break;
            }
            inner = call.method;
            callers.add(inner);
        }
        return List.copyOf(callers);
    }

    /** Whether a reader would know the method without being told its caller. */
    static boolean isOwn(Execution run, GuestMethod method) {
        return run.isUnderCheck(method.owner()) || method.owner().origin() == Origin.SCENARIO;
    }

    private static boolean isInitialiser(GuestMethod method) {
        return method.name().equals("<clinit>");
    }
}
