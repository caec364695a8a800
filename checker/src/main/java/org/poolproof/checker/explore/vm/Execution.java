package org.poolproof.checker.explore.vm;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.Classes;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestClass.Origin;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.code.GuestMethod.Kind;
import org.poolproof.checker.explore.code.Unsupported;

/** One thread running for a while, and all that a {@link Native} may use meanwhile. */
public final class Execution {
    enum Mode {
        /** Alone, before the search: the program's set-up, or a static initialiser. */
        SET_UP,
        /** One step of the search. */
        STEP,
        /** A look at a state, whose writes are thrown away. */
        INSPECTION,
        /** An inspection for a conjecture, which must see every value that what it reads ever has. */
        OBSERVATION
    }

    private static final String THREAD = "java/lang/Thread";

    private final Machine machine;
    private final Heap heap;
    private final Step step;
    private final Memory memory;
    private final Monitors monitors;
    final Mode mode;
    final Narrator narrator;
    final Interpreter interpreter;
    final List<GuestThread> spawned = new ArrayList<>();
    GuestThread thread = new GuestThread();

    Execution(Machine machine, Mode mode, @Nullable Surroundings surroundings, int[] script, Narrator narrator) {
        this.machine = machine;
        this.mode = mode;
        this.narrator = narrator;
        heap = new Heap(machine, surroundings);
        step = new Step(script);
        memory = new Memory(this);
        monitors = new Monitors(this);
        interpreter = new Interpreter(this);
    }

    public Machine machine() {
        return machine;
    }

    public Classes classes() {
        return machine.classes();
    }

    public Heap heap() {
        return heap;
    }

    public Memory memory() {
        return memory;
    }

    public Monitors monitors() {
        return monitors;
    }

    public Step step() {
        return step;
    }

    public Narrator narrator() {
        return narrator;
    }

    public int mark() {
        return thread.mark;
    }

    public void setMark(int mark) {
        thread.mark = mark;
    }

    /** Whether this is a step of the search, rather than the set-up or a look at a state. */
    public boolean isStep() {
        return mode == Mode.STEP;
    }

    /** Whether other threads may run before the next instruction. */
    boolean isDivisible() {
        return mode == Mode.STEP && thread.top().kind == Kind.PLAIN;
    }

    public Object currentThread() {
        return thread.self.equals(Values.NULL) ? machine.mainThread() : thread.self;
    }

    /** The class whose code called the native that is running. */
    public GuestClass caller() {
        return thread.top().method.owner();
    }

    /** Whether the innermost class on the stack that is neither a model nor a scenario's has a name that begins so. */
    public boolean isCalledBy(String prefix) {
        for (int i = thread.frames.size() - 1; i >= 0; i--) {
            GuestClass owner = thread.frames.get(i).method.owner();
            if (owner.origin() == Origin.CLASS_FILE) {
                return owner.name().startsWith(prefix);
            }
        }
        return false;
    }

    public void boundary() {
        if (isDivisible()) {
            step.boundary();
        }
    }

    /** Gives up the step, because it has to wait. */
    public RuntimeException block() {
        return mode == Mode.STEP && thread.top().kind == Kind.BLOCKING
                ? new Step.Blocked()
                : new Unsupported(
                        mode == Mode.STEP ? "a wait inside an indivisible library call" : "a wait during set-up");
    }

    public void spawn(HeapObject self, int mark) {
        GuestThread child = new GuestThread();
        child.self = self;
        child.mark = mark;
        child.frames.add(new Frame(classes().named(THREAD).method("live(L" + THREAD + ";)V"), new Object[] {self}));
        heap.publish(self);
        narrator.nameWorker(self);
        spawned.add(child);
    }

    /** Runs {@code method} to its end as bookkeeping, within the current step. */
    public Object call(GuestMethod method, Object... arguments) {
        return interpreter.call(method, arguments);
    }

    /** Calls the program's method of this name and descriptor. */
    public Object hook(String signature, Object... arguments) {
        HeapObject program = machine.program();
        List<Object> all = new ArrayList<>(List.of(program));
        all.addAll(List.of(arguments));
        return call(program.loadedType().method(signature), all.toArray());
    }

    /** An instance made by the constructor without parameters. */
    public HeapObject instantiate(GuestClass type) {
        machine.statics(type);
        HeapObject instance = heap.allocate(type);
        call(type.method("<init>()V"), instance);
        return instance;
    }

    /** What to throw so that the interpreted code gets a new exception of this class. */
    public RuntimeException raise(String className) {
        HeapObject exception = heap.allocate(classes().named(className));
        narrator.thrown(this, exception);
        return new Thrown(exception);
    }

    /** {@code value} as an object; the interpreted code gets a NullPointerException if it is null. */
    public HeapObject nonNull(Object value) {
        if (Values.known(value) instanceof HeapObject object) {
            return object;
        }
        throw raise("java/lang/NullPointerException");
    }

    /** The slot of an element; the interpreted code gets an exception if there is none at {@code index}. */
    public int elementSlot(HeapObject array, Object index) {
        int position = Values.asInt(index);
        if (position < 0 || position >= heap.length(array)) {
            throw raise("java/lang/ArrayIndexOutOfBoundsException");
        }
        return HeapObject.FIRST + position;
    }

    /** The line that a reader would look at: the innermost in the code under check, or else in the scenario. */
    String position() {
        String fallback = "";
        for (int i = thread.frames.size() - 1; i >= 0; i--) {
            Frame frame = thread.frames.get(i);
            GuestClass owner = frame.method.owner();
            if (owner.origin() == Origin.CLASS_FILE && !isLibrary(owner)) {
                return frame.position();
            }
            if (fallback.isEmpty() && owner.origin() == Origin.DRIVER) {
                fallback = frame.position();
            }
        }
        return fallback;
    }

    /** Of the JDK's classes, only the executors and futures are code under check. */
    static boolean isLibrary(GuestClass type) {
        String name = type.name();
        return (name.startsWith("java/") || name.startsWith("jdk/") || name.startsWith("sun/"))
                && !name.contains("Executor")
                && !name.contains("Future");
    }

    /** {@code cause}, with the call and the line that led to it. */
    Unsupported located(Unsupported cause) {
        String entry = "";
        for (int i = thread.frames.size() - 1; i >= 0; i--) {
            GuestMethod method = thread.frames.get(i).method;
            if (!isLibrary(method.owner())) {
                break;
            }
            entry = ", inside " + method;
        }
        String position = position();
        return new Unsupported(cause.what() + entry + (position.isEmpty() ? "" : ", at " + position));
    }
}
