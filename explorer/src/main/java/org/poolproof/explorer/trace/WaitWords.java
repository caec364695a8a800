package org.poolproof.explorer.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.trace.LibraryCalls.LibraryCall;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.HeapObject;

/** Words for a thread as it stands at the end of a trace: what it holds, and what it waits for. */
public final class WaitWords {
    private final Labels labels;
    private final LibraryCalls calls;

    WaitWords(Labels labels, LibraryCalls calls) {
        this.labels = labels;
        this.calls = calls;
    }

    /** The name of the thread that {@code run} looks at. */
    public String threadOf(Execution run) {
        return labels.thread(run, run.thread().self());
    }

    /** The names of the locks that it holds. */
    public List<String> held(Execution run) {
        return run.thread().held().stream().map(mutex -> labels.of(run, mutex)).toList();
    }

    /** The name of the lock that it is about to take; null if it is about to do something else. */
    public @Nullable String wanted(Execution run) {
        Frame top = run.thread().top();
        int below = top.instruction().getOpcode() == Opcodes.MONITORENTER ? 0 : -1;
        if (top.instruction() instanceof MethodInsnNode call) {
            GuestMethod method = run.classes().named(call.owner).findMethod(call.name + call.desc);
            if (method != null
                    && !method.isStatic()
                    && top.peek(Type.getArgumentCount(call.desc)) instanceof HeapObject receiver) {
                method = run.heap().typeOf(receiver).dispatch(method);
            }
            if (method != null && method.isSynchronized() && method.isStatic()) {
                return labels.of(run, run.constants().mirror(method.owner()));
            }
            below = call.owner.endsWith("guest/Vm") && call.name.equals("lock")
                    ? 0
                    : method != null && method.isSynchronized() ? Type.getArgumentCount(call.desc) : -1;
        }
        return below < 0 ? null : labels.of(run, top.peek(below));
    }

    /** Such as {@code in gate.acquire() at Pool.java:12}. */
    public String waiting(Execution run) {
        calls.follow(threadOf(run));
        LibraryCall call = calls.current(run);
        String wanted = wanted(run);
        Frame focus = run.focus();
        if (focus == null || !run.isUnderCheck(focus.method().owner())) {
            String outermost = Sources.outermostOfTheJdk(run);
            return outermost == null ? "for the others" : "in " + outermost;
        }
        boolean initialises = run.thread().top().method().owner().simpleName().equals("Initialisation");
        return (initialises
                        ? "for another thread to initialise a class"
                        : call != null ? "in " + call.text : "for the monitor of " + wanted)
                + " at " + focus.position();
    }
}
