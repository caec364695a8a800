package org.poolproof.explorer.trace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Order;
import org.poolproof.explorer.vm.Subject;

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

    /** A call from the code under check into a library. */
    private static final class LibraryCall {
        final int depth;
        final GuestMethod method;
        final String receiver;
        final String text;
        boolean told;

        LibraryCall(int depth, GuestMethod method, String receiver, String text) {
            this.depth = depth;
            this.method = method;
            this.receiver = receiver;
            this.text = text;
        }
    }

    private final Labels labels = new Labels();
    private final Sources sources = new Sources();
    private final Map<String, Deque<LibraryCall>> calls = new HashMap<>();
    private final List<Event> events = new ArrayList<>();
    /** The latest write of each name. */
    private final Map<String, String> writes = new HashMap<>();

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
        Frame caller = run.thread().top();
        if (!run.isStep() || !caller.equals(run.focus())) {
            return;
        }
        int depth = run.thread().frames().size();
        pending().removeIf(call -> call.depth >= depth);
        if (!run.isUnderCheck(method.owner().source())) {
            pending().push(describe(run, caller, method, arguments, depth));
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
        return new LibraryCall(
                depth, method, receiver, receiver + "." + method.name() + "(" + String.join(", ", values) + ")");
    }

    @Override
    public void returned(Execution run, Object result) {
        LibraryCall call = pending().peek();
        if (run.isStep() && call != null && call.depth == run.thread().frames().size()) {
            pending().pop();
            char sort =
                    Type.getReturnType(call.method.descriptor()).getDescriptor().charAt(0);
            if (call.told && sort != 'V' && isProgram(run)) {
                String gets = "gets " + labels.value(run, result, sort, false);
                boolean joins = !events.isEmpty()
                        && events.get(events.size() - 1).what().equals("calls " + call.text);
                tell(
                        run,
                        joins ? events.remove(events.size() - 1).what() + ", " + gets : gets + " from " + call.text,
                        false);
            }
        }
    }

    private Deque<LibraryCall> pending() {
        return calls.computeIfAbsent(thread, name -> new ArrayDeque<>());
    }

    /** The library call that the frame in focus is making; null if it is making none. */
    private @Nullable LibraryCall current(Execution run) {
        Frame focus = run.focus();
        if (focus == null || !(focus.instruction() instanceof MethodInsnNode instruction)) {
            return null;
        }
        int depth = run.thread().frames().indexOf(focus) + 1;
        pending().removeIf(call -> call.depth > depth);
        LibraryCall call = pending().peek();
        if (call == null || call.depth != depth || !call.method.name().equals(instruction.name)) {
            // It began before the trace did.
            GuestClass owner = run.classes().named(instruction.owner);
            GuestMethod method = owner.findMethod(instruction.name + instruction.desc);
            if (method == null || run.isUnderCheck(owner)) {
                return null;
            }
            String receiver = Objects.requireNonNullElse(sources.receiver(focus), owner.simpleName());
            call = new LibraryCall(
                    depth,
                    method,
                    receiver,
                    receiver + "." + method.name() + (instruction.desc.startsWith("()") ? "()" : "(...)"));
            pending().push(call);
        }
        return call;
    }

    @Override
    public void entersAtomic(Execution run, GuestMethod method) {
        inLibrary(run);
    }

    /** Something has happened inside a library, which is told as the call that led there. */
    private void inLibrary(Execution run) {
        LibraryCall call = current(run);
        if (call != null && !call.told) {
            call.told = true;
            tell(run, "calls " + (isProgram(run) ? call.text : call.method.name()), true);
            callUnexplained = true;
        } else if (events.isEmpty()) {
            Frame outermost = run.thread().frames().stream()
                    .filter(frame -> frame.method().owner().origin() == GuestClass.Origin.JDK
                            && !frame.method().name().startsWith("run"))
                    .findFirst()
                    .orElse(null);
            beginning = event(
                    run,
                    call != null
                            ? "goes on in " + call.text
                            : outermost != null ? "runs in " + Sources.method(outermost.method()) : "runs on",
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
        LibraryCall call = current(run);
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
                || (isProgram(run)
                        && access.shared()
                        && run.isUnderCheck(focus.method().owner()))) {
            tell(
                    run,
                    access.watched()
                            ? wordsFor(access.action(), "ctl")
                            : wordsFor(run, access, nameOf(run, access, focus, call), Sources.packs(focus.method())),
                    access.raced());
        }
    }

    private String nameOf(Execution run, Access access, Frame focus, @Nullable LibraryCall call) {
        GuestField field = access.field();
        if (field != null && (call == null || run.isUnderCheck(field.owner()))) {
            boolean isPlain = access.object().isPinned() || !isProgram(run);
            return isPlain ? field.name() : labels.of(run, access.object()) + "." + field.name();
        }
        boolean isHandle = call != null && !call.method.owner().name().contains("/Atomic");
        int opcode = focus.instruction().getOpcode();
        String holder = call == null
                ? sources.operand(focus, opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE ? 2 : 1)
                : isHandle ? null : call.receiver;
        return (holder != null ? holder : labels.of(run, access.object()))
                + (field == null ? "[" + (access.slot() - HeapObject.FIRST) + "]" : "");
    }

    private static String wordsFor(Action action, String name) {
        return switch (action) {
            case READ, STALE_READ -> "reads " + name;
            case WRITE -> "writes " + name;
            case UPDATE -> "updates " + name;
            case CAS -> "CAS on " + name + " succeeds";
            case FAILED_CAS -> "CAS on " + name + " fails";
            case SPURIOUS_FAILURE -> "weak CAS on " + name + " fails for no reason";
        };
    }

    private String wordsFor(Execution run, Access access, String name, boolean packed) {
        GuestField field = access.field();
        char sort = field == null
                ? run.heap().typeOf(access.object()).name().charAt(1)
                : field.owner().simpleName().equals("AtomicBoolean")
                        ? 'Z'
                        : field.descriptor().charAt(0);
        String old = labels.value(run, access.old(), sort, packed);
        String value = labels.value(run, access.value(), sort, packed);
        if (access.action() == Action.WRITE || access.action() == Action.UPDATE || access.action() == Action.CAS) {
            writes.put(name, thread + "'s " + access.order().label() + " write of " + value + " at " + run.position());
        }
        return wordsFor(access.action(), name)
                + switch (access.action()) {
                    case READ, WRITE -> " = " + value;
                    case STALE_READ ->
                        " = " + value + ", STALE: it misses "
                                + writes.getOrDefault(
                                        name, "the write of " + old + " that came before it was published")
                                + (access.order() == Order.VOLATILE
                                                && writes.getOrDefault(name, "").contains("'s volatile write")
                                        ? ". Plain accesses may pass volatile ones: put a release fence after the write, and an acquire fence before the read"
                                        : ". To order the two, make both volatile, or publish by a release and an acquire");
                    case UPDATE, CAS -> ": " + old + " -> " + value;
                    case FAILED_CAS -> ": expected " + value + ", found " + old;
                    case SPURIOUS_FAILURE -> "";
                };
    }

    @Override
    public void locks(Execution run, HeapObject mutex, String action) {
        if (!run.isStep()) {
            return;
        }
        Frame focus = run.focus();
        LibraryCall call = current(run);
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
                && (!isProgram(run) || !event(run, "", false, false).where().isEmpty())) {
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
        LibraryCall call = current(run);
        boolean aboutThreads = call == null
                ? run.focus() != null
                : call.method.owner().name().matches("java/lang/(Thread|Object)|.*/(LockSupport|ConditionModel)");
        if (isProgram(run) && !aboutThreads && !text.matches(NEWS)) {
            return;
        }
        if (callUnexplained && (!isProgram(run) || text.matches("(starts|joins|unparks|interrupts|sleeps).*"))) {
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
                && (!isProgram(run) || run.isUnderCheck(focus.method().owner()));
        return focus != null && shown
                ? new Event(what, Sources.method(focus.method()), focus.position(), races, idle)
                : new Event(what, "", "", races, idle);
    }

    private static boolean isProgram(Execution run) {
        return run.machine().subject().style() == Subject.Style.PROGRAM;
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
        thread = threadOf(run);
        LibraryCall call = current(run);
        String wanted = wanted(run);
        Frame focus = run.focus();
        if (focus == null || !run.isUnderCheck(focus.method().owner())) {
            return run.thread().frames().stream()
                    .map(Frame::method)
                    .filter(method -> method.owner().origin() == GuestClass.Origin.JDK
                            && !method.name().startsWith("run"))
                    .findFirst()
                    .map(method -> "in " + Sources.method(method))
                    .orElse("for the others");
        }
        boolean initialises = run.thread().top().method().owner().simpleName().equals("Initialisation");
        return (initialises
                        ? "for another thread to initialise a class"
                        : call != null ? "in " + call.text : "for the monitor of " + wanted)
                + " at " + focus.position();
    }
}
