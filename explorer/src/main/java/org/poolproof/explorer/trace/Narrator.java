package org.poolproof.explorer.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.trace.LibraryCalls.LibraryCall;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Listener;

/** Hears the steps of a counterexample, and tells each in the terms of the code under check. */
public final class Narrator implements Listener {
    /** The library classes whose calls are told as the accesses that they are. */
    private static final String ACCESSORS =
            "java/util/concurrent/atomic/Atomic.*|java/lang/invoke/VarHandle|(sun|jdk/internal)/misc/Unsafe";

    /** What the JVM says of its own accord is worth telling from however deep inside a library. */
    private static final String NEWS =
            "starts .*|.* times out|.* for no reason|.* has passed|.*initialise.*|(draws|reports) .*";

    /**
     * Something that a thread did.
     *
     * @param idle whether it only says that the thread went on with what it was doing
     */
    public record Event(String what, String method, String where, boolean races, boolean idle) {}

    private final Labels labels = new Labels();
    private final Sources sources = new Sources();
    private final LibraryCalls calls = new LibraryCalls(labels, sources);
    private final AccessWords accesses = new AccessWords(labels, sources);
    private final List<Event> events = new ArrayList<>();

    private String thread = "";
    private Event beginning = new Event("", "", "", false, true);
    private Map<Integer, String> shared = Map.of();
    private boolean callUnexplained;
    private @Nullable HeapObject lastThrown;

    /** The thread of the latest step. */
    public String thread() {
        return thread;
    }

    /** What happened in it; never nothing. */
    public List<Event> events() {
        return events.isEmpty() ? List.of(beginning) : List.copyOf(events);
    }

    /** The names of the shared objects that it met, by binding. */
    public Map<Integer, String> sharedLabels() {
        return shared;
    }

    @Override
    public String nameOf(Execution run, Object value) {
        return labels.of(run, value);
    }

    @Override
    public void stepBegins(Execution run) {
        thread = labels.thread(run, run.thread().self());
        calls.follow(thread);
        events.clear();
        beginning = event(run, "runs on", false, true);
        callUnexplained = false;
        lastThrown = null;
    }

    @Override
    public void stepEnds(Execution run) {
        if (run.thread().frames().isEmpty()) {
            events.add(new Event("ends", "", "", false, false));
        }
        shared = run.heap().labels();
    }

    @Override
    public void published(Execution run, HeapObject object) {
        labels.published(run, object);
    }

    @Override
    public void started(Execution run, HeapObject started) {
        labels.thread(run, started);
    }

    @Override
    public void lettered(HeapObject task) {
        labels.letter(task);
    }

    @Override
    public void calls(Execution run, GuestMethod method, Object[] arguments) {
        calls.begins(run, method, arguments);
    }

    @Override
    public void returned(Execution run, Object result) {
        LibraryCall call = calls.returned(run);
        if (call == null || !call.told || !run.isProgram()) {
            return;
        }
        char sort = Type.getReturnType(call.method.descriptor()).getDescriptor().charAt(0);
        if (sort != 'V') {
            String gets = "gets " + labels.value(run, result, sort, false);
            boolean joins =
                    !events.isEmpty() && events.get(events.size() - 1).what().equals("calls " + call.text);
            tell(
                    run,
                    joins ? events.remove(events.size() - 1).what() + ", " + gets : gets + " from " + call.text,
                    false);
        }
    }

    @Override
    public void entersAtomic(Execution run, GuestMethod method) {
        inLibrary(run);
    }

    /** Something has happened inside a library, which is told as the call that led there. */
    private void inLibrary(Execution run) {
        LibraryCall call = calls.current(run);
        if (call != null && !call.told) {
            call.told = true;
            tell(run, "calls " + (run.isProgram() ? call.text : call.method.name()), true);
            callUnexplained = true;
        } else if (events.isEmpty()) {
            String outermost = Sources.outermostOfTheJdk(run);
            beginning = event(
                    run,
                    call != null ? "goes on in " + call.text : outermost != null ? "runs in " + outermost : "runs on",
                    true,
                    true);
        }
    }

    @Override
    public void accessed(Execution run, Access access) {
        if (!run.isStep()) {
            return;
        }
        Frame focus = run.focus();
        LibraryCall call = calls.current(run);
        boolean direct = run.thread().top().equals(focus) && call == null;
        if (run.thread().top().kind() != GuestMethod.Kind.PLAIN) {
            return;
        }
        if (focus == null
                || !(direct
                        || (call != null && call.method.owner().name().matches(ACCESSORS))
                        || (focus.instruction() instanceof MethodInsnNode insn && insn.owner.matches(ACCESSORS)))) {
            if (access.raced()) {
                inLibrary(run);
            }
        } else if (access.raced()
                || (run.isProgram()
                        && access.shared()
                        && run.isUnderCheck(focus.method().owner()))) {
            tell(run, accesses.of(run, thread, access, focus, call), access.raced());
        }
    }

    @Override
    public void locks(Execution run, HeapObject mutex, String action) {
        if (!run.isStep()) {
            return;
        }
        Frame focus = run.focus();
        LibraryCall call = calls.current(run);
        if (call != null && call.method.owner().name().matches(".*Lock(Model)?")) {
            labels.give(mutex, call.receiver);
            if (callUnexplained) {
                events.remove(events.size() - 1);
            }
            call.told = false;
        } else if (call != null || focus == null) {
            inLibrary(run);
            return;
        }
        tell(run, action.replace("%s", call != null ? call.receiver : monitor(run, focus, mutex)), false);
    }

    private String monitor(Execution run, @Nullable Frame focus, HeapObject mutex) {
        String variable = focus != null && focus.instruction().getOpcode() == Opcodes.MONITORENTER
                ? sources.operand(focus, 0)
                : null;
        if (variable != null && labels.given(mutex) == null) {
            labels.give(mutex, variable);
        }
        return "the monitor of " + labels.of(run, mutex);
    }

    @Override
    public void thrown(Execution run, HeapObject exception) {
        Frame top = run.thread().frames().isEmpty() ? null : run.thread().top();
        if (run.isStep()
                && top != null
                && top.kind() == GuestMethod.Kind.PLAIN
                && !exception.equals(lastThrown)
                && exception.isConfined()
                && !isRethrow(top)
                && (!run.isProgram() || !event(run, "", false, false).where().isEmpty())) {
            tell(run, "throws " + run.heap().typeOf(exception).simpleName(), false);
        }
        lastThrown = exception;
    }

    /** An exception that is thrown where it was not just made has been told of already. */
    private static boolean isRethrow(Frame frame) {
        return frame.instruction().getOpcode() == Opcodes.ATHROW
                && frame.method().code().at(frame.pc() - 1).getOpcode() == Opcodes.ALOAD;
    }

    /** In a scenario, what a model says replaces the bare name of the call that says it. */
    @Override
    public void said(Execution run, String text, List<Object> subjects) {
        LibraryCall call = calls.current(run);
        boolean aboutThreads = call == null
                ? run.focus() != null
                : call.method.owner().name().matches("java/lang/(Thread|Object)|.*/(LockSupport|ConditionModel)");
        if (run.isProgram() && !aboutThreads && !text.matches(NEWS)) {
            return;
        }
        if (callUnexplained && (!run.isProgram() || text.matches("(starts|joins|unparks|interrupts|sleeps).*"))) {
            events.remove(events.size() - 1);
        }
        // A row takes its place from the code under check, and not from a scenario's remark.
        Frame focus = run.focus();
        tell(
                run,
                fill(run, text, subjects),
                focus != null && run.isUnderCheck(focus.method().owner()));
    }

    private void tell(Execution run, String what, boolean races) {
        callUnexplained = false;
        events.add(event(run, what, races, false));
    }

    private static Event event(Execution run, String what, boolean races, boolean idle) {
        Frame focus = run.focus();
        boolean shown = focus != null
                && (!run.isProgram() || run.isUnderCheck(focus.method().owner()));
        return focus != null && shown
                ? new Event(what, Sources.method(focus.method()), focus.position(), races, idle)
                : new Event(what, "", "", races, idle);
    }

    /** Tells of threads that stand still, by the names that the steps so far have given. */
    public WaitWords waitWords() {
        return new WaitWords(labels, calls);
    }
}
