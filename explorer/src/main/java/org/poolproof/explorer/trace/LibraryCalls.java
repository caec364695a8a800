package org.poolproof.explorer.trace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.HeapObject;

/** Follows each thread's calls from the code under check into a library, whose insides a trace leaves out. */
final class LibraryCalls {
    /** One of those calls, in progress. */
    static final class LibraryCall {
        final int depth;
        final GuestMethod method;
        final String receiver;
        final String text;
        boolean told;

        LibraryCall(int depth, GuestMethod method, String receiver, String arguments) {
            this.depth = depth;
            this.method = method;
            this.receiver = receiver;
            text = receiver + "." + method.name() + "(" + arguments + ")";
        }
    }

    private final Labels labels;
    private final Sources sources;
    private final Map<String, Deque<LibraryCall>> byThread = new HashMap<>();

    /** Those of the thread that is being followed, innermost first. */
    private Deque<LibraryCall> pending = new ArrayDeque<>();

    LibraryCalls(Labels labels, Sources sources) {
        this.labels = labels;
        this.sources = sources;
    }

    void follow(String thread) {
        pending = byThread.computeIfAbsent(thread, name -> new ArrayDeque<>());
    }

    void begins(Execution run, GuestMethod method, Object[] arguments) {
        Frame caller = run.thread().top();
        if (!run.isStep() || !caller.equals(run.focus())) {
            return;
        }
        int depth = run.thread().frames().size();
        pending.removeIf(call -> call.depth >= depth);
        if (!run.isUnderCheck(method.owner().source())) {
            pending.push(describe(run, caller, method, arguments, depth));
        }
    }

    private LibraryCall describe(Execution run, Frame caller, GuestMethod method, Object[] arguments, int depth) {
        MethodInsnNode call = (MethodInsnNode) caller.instruction();
        Type[] types = Type.getArgumentTypes(call.desc);
        int first = arguments.length - types.length;
        String named = sources.receiver(caller);
        boolean byLabel = first > 0
                && (named == null
                        || run.heap().typeOf((HeapObject) arguments[0]).extendsClass("java/lang/Thread"));
        String receiver = first == 0
                ? method.owner().simpleName()
                : byLabel ? labels.of(run, arguments[0]) : String.valueOf(named);
        List<String> values = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            values.add(labels.value(
                    run, arguments[first + i], types[i].getDescriptor().charAt(0), false));
        }
        return new LibraryCall(depth, method, receiver, String.join(", ", values));
    }

    /** The call that has just returned to the top frame; null if it was not one of these. */
    @Nullable
    LibraryCall returned(Execution run) {
        LibraryCall call = pending.peek();
        int depth = run.thread().frames().size();
        return run.isStep() && call != null && call.depth == depth ? pending.pop() : null;
    }

    /** The library call that the frame in focus is making; null if it is making none. */
    @Nullable
    LibraryCall current(Execution run) {
        Frame focus = run.focus();
        if (focus == null || !(focus.instruction() instanceof MethodInsnNode instruction)) {
            return null;
        }
        int depth = run.thread().frames().indexOf(focus) + 1;
        pending.removeIf(call -> call.depth > depth);
        LibraryCall call = pending.peek();
        if (call == null || call.depth != depth || !call.method.name().equals(instruction.name)) {
            // It began before the trace did.
            GuestClass owner = run.classes().named(instruction.owner);
            GuestMethod method = owner.findMethod(instruction.name + instruction.desc);
            if (method == null || run.isUnderCheck(owner)) {
                return null;
            }
            String receiver = Objects.requireNonNullElse(sources.receiver(focus), owner.simpleName());
            call = new LibraryCall(depth, method, receiver, instruction.desc.startsWith("()") ? "" : "...");
            pending.push(call);
        }
        return call;
    }
}
