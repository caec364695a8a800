package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestClass.Origin;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.GuestMethod.Kind;
import org.poolproof.explorer.code.Library;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;

/** One thread running for a while, and all that a {@link Native} may use meanwhile. */
public final class Execution {
    enum Mode {
        /** A static initialiser of the JDK's, as if before the program began. */
        JDK_INITIALISER,
        /** Another static initialiser that runs ahead of time. */
        EARLY_INITIALISER,
        /** The main thread, alone, before the search. */
        SET_UP,
        /** One step of the search. */
        STEP,
        /** A look at a state, whose writes are thrown away. */
        INSPECTION,
        /** An inspection for a conjecture, which must see every value that what it reads ever has. */
        OBSERVATION
    }

    private static final String GUESSED =
            "These decisions were taken every way, though not every way may be possible, so an outcome may not be either: by %s.";

    private final Machine machine;
    private final Heap heap;
    private final Step step;
    private final Memory memory;
    private final MemoryModel model;
    private final Monitors monitors;
    final Mode mode;
    final Listener listener;
    final Audit audit;
    final Interpreter interpreter;
    final List<GuestThread> spawned = new ArrayList<>();
    GuestThread thread = new GuestThread();

    Execution(Machine machine, Mode mode, @Nullable Surroundings surroundings, int[] script, Listener listener) {
        this.machine = machine;
        this.mode = mode;
        this.listener = listener;
        heap = new Heap(this, surroundings);
        step = new Step(script);
        model = new MemoryModel(this);
        audit = new Audit(this);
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

    public Constants constants() {
        return machine.constants();
    }

    public Heap heap() {
        return heap;
    }

    public Memory memory() {
        return memory;
    }

    public MemoryModel model() {
        return model;
    }

    public Monitors monitors() {
        return monitors;
    }

    public Step step() {
        return step;
    }

    public Listener listener() {
        return listener;
    }

    public GuestThread thread() {
        return thread;
    }

    /** Whether this is a step of the search, rather than the set-up or a look at a state. */
    public boolean isStep() {
        return mode == Mode.STEP;
    }

    /** Whether the subject is an ordinary program, and not a scenario. */
    public boolean isProgram() {
        return machine.subject().isProgram();
    }

    /** Whether this is the set-up or an initialiser, which work on the base heap. */
    public boolean isAlone() {
        return mode == Mode.SET_UP || mode == Mode.JDK_INITIALISER || mode == Mode.EARLY_INITIALISER;
    }

    /** Whether the JDK is initialising itself, so that what it asks of the world is none of the program's doing. */
    public boolean isOfTheJdk() {
        return mode == Mode.JDK_INITIALISER;
    }

    /** Whether this is the beginning of an ordinary program, which must take every way that a step would. */
    public boolean exploresSetUp() {
        return mode == Mode.SET_UP && isProgram();
    }

    /** Whether other threads may run before the next instruction. */
    boolean isDivisible() {
        return mode == Mode.STEP && thread.top().kind == Kind.PLAIN;
    }

    public Object currentThread() {
        if (machine.initialisers().isAheadOfTime(this)) {
            throw notAlone("a use of the current thread");
        }
        return thread.self.equals(Values.NULL) ? machine.mainThread() : thread.self;
    }

    /** The innermost frame that meets {@code test}, or null. */
    public @Nullable Frame innermost(Predicate<Frame> test) {
        for (int i = thread.frames.size() - 1; i >= 0; i--) {
            if (test.test(thread.frames.get(i))) {
                return thread.frames.get(i);
            }
        }
        return null;
    }

    /** Whether one of the {@code depth} innermost frames of the user's catches a class that {@code names} matches. */
    public boolean expects(String names, int depth) {
        List<Frame> users = thread.frames.stream()
                .filter(frame -> frame.method.owner().origin() == Origin.USER)
                .toList();
        return users.stream()
                .skip(Math.max(0, users.size() - depth))
                .anyMatch(frame -> frame.code.handlers().stream()
                        .anyMatch(handler -> handler.covers(frame.pc)
                                && String.valueOf(handler.type()).matches(names)));
    }

    public void boundary() {
        if (isDivisible()) {
            step.boundary();
        }
    }

    /** Lets the program fail an allocation, unless that is part of the set-up or of the program's own bookkeeping. */
    public void allocating() {
        if (machine.allocationsMayFail && isStep() && thread.top().kind != Kind.GHOST) {
            hook("allocating()V");
        }
    }

    /** As {@link #allocating}, unless the allocation is a model's or a scenario's own. */
    public void codeAllocates() {
        if (machine.allocationsMayFail && isDivisible()) {
            Origin origin = thread.top().method.owner().origin();
            if (origin == Origin.USER || (origin == Origin.JDK && isCalledFromCodeUnderCheck())) {
                allocating();
            }
        }
    }

    private boolean isCalledFromCodeUnderCheck() {
        Frame focus = innermost(frame ->
                isUnderCheck(frame.method.owner()) || frame.method.owner().origin() == Origin.SCENARIO);
        return focus != null && isUnderCheck(focus.method.owner());
    }

    /** Each of {@code 0} to {@code ways - 1}, on a path of its own. */
    public int choose(int ways) {
        if (ways > 1 && isAlone()) {
            throw notAlone("a choice");
        }
        return ways == 1 ? 0 : step.choose(ways);
    }

    /** Whether the step may take {@code liberty}. If so, it is taken to. */
    public boolean takes(Liberty liberty) {
        if (machine.lessons.withoutLiberties) {
            return false;
        }
        listener.takes(liberty);
        return true;
    }

    /** Both answers to a question about {@code what}, though only one of them may be possible. */
    public boolean guess(String what) {
        if (!isStep() && !exploresSetUp()) {
            throw new Unsupported("a decision that depends on " + what);
        }
        boolean answer = choose(2) == 0;
        step.guessed(what + ", at " + position());
        machine.notes().add(GUESSED, what + " at " + position());
        return answer;
    }

    /** What to throw when the code does something that only a step can. The set-up ends before the instruction. */
    public RuntimeException notAlone(String what) {
        return mode == Mode.SET_UP ? new Step.Cut() : machine.initialisers().notAheadOfTime(this, what);
    }

    /** Gives up the step, because it has to wait. */
    public RuntimeException block() {
        if (isAlone()) {
            return notAlone("a wait");
        }
        return mode == Mode.STEP && thread.top().kind == Kind.BLOCKING
                ? new Step.Blocked()
                : new Unsupported("a wait inside an indivisible call");
    }

    public void spawn(HeapObject self, int mark) {
        if (mode == Mode.EARLY_INITIALISER || exploresSetUp()) {
            throw notAlone("the start of a thread");
        }
        if (mode == Mode.SET_UP && !isProgram() && heap.typeOf(self).origin() != Origin.SCENARIO) {
            machine.notes().add("Threads that were started during the set-up did not run until it ended or waited.");
        }
        GuestThread child = new GuestThread();
        child.self = self;
        child.mark = mark;
        child.frames.add(
                new Frame(classes().named(Machine.LIFE).method("live(Ljava/lang/Thread;)V"), new Object[] {self}));
        model.start(self);
        heap.publish(self);
        listener.started(this, self);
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

    /** The static fields of {@code type}. A native that calls this may be abandoned here, and called again. */
    public HeapObject initialise(GuestClass type) {
        return machine.initialisers().ensure(this, type);
    }

    /** The value of a static field, once its class is initialised. */
    public Object readStatic(String owner, String field) {
        return readField(initialise(classes().named(owner)), owner, field);
    }

    public Object readField(HeapObject object, String owner, String field) {
        return memory.read(object, slot(owner, field));
    }

    /** The slot of a field of the class with the internal name {@code owner}. */
    public int slot(String owner, String field) {
        return HeapObject.slotOf(classes().named(owner).field(field));
    }

    /** The name that a {@code Class} object stands for. */
    public String className(Object mirror) {
        return ((Constants.Mirror) Objects.requireNonNull(nonNull(mirror).payload())).name();
    }

    /** Has the verdict name an assumption. */
    public void note(String sentence) {
        machine.notes().add(sentence);
    }

    /** The same, for a sentence with a {@code %s} for all the items that it is ever given. */
    public void note(String sentence, String item) {
        machine.notes().add(sentence, item);
    }

    /** An instance made by the constructor without parameters. */
    HeapObject instantiate(GuestClass type) {
        try {
            initialise(type);
        } catch (Initialisers.Detour detour) {
            interpreter.runDownTo(0);
        }
        HeapObject instance = heap.allocate(type);
        call(type.method("<init>()V"), instance);
        return instance;
    }

    /** What to throw so that the interpreted code gets a new exception of this class. */
    public RuntimeException raise(String className, @Nullable String message) {
        GuestClass type = classes().named(className);
        initialise(type);
        HeapObject exception = heap.allocate(type);
        call(
                type.method("<init>(Ljava/lang/String;)V"),
                exception,
                message == null ? Values.NULL : constants().string(message));
        return raise(exception);
    }

    public RuntimeException raise(HeapObject exception) {
        listener.thrown(this, exception);
        return new Thrown(exception);
    }

    /** {@code value} as an object; the interpreted code gets a NullPointerException if it is null. */
    public HeapObject nonNull(Object value) {
        if (value instanceof HeapObject object) {
            return object;
        }
        Values.known(value);
        throw raise("java/lang/NullPointerException", null);
    }

    /** The slot of an element; the interpreted code gets an exception if there is none at {@code index}. */
    public int elementSlot(HeapObject array, Object index) {
        int position = known(index);
        if (position < 0 || position >= heap.length(array)) {
            if (heap.length(array) == 0 && heap.typeOf(array).name().equals("[Ljava/lang/StackTraceElement;")) {
                throw new Unsupported("a look at a frame of a stack trace");
            }
            throw raise(
                    "java/lang/ArrayIndexOutOfBoundsException",
                    "Index " + position + " out of bounds for length " + heap.length(array));
        }
        return HeapObject.FIRST + position;
    }

    /** An int that the code decides by. One from outside that has few possible values takes each. */
    int known(Object value) {
        if (value instanceof Unknown unknown
                && unknown.source() instanceof Unknown.Outside outside
                && unknown.least() > unknown.most() - Byte.MAX_VALUE
                && (isStep() || exploresSetUp())) {
            if (isAlone()) {
                throw notAlone("a choice");
            }
            step.guessed(outside.what() + ", at " + position());
            machine.notes().add(GUESSED, outside.what() + " at " + position());
            return (int) unknown.least() + choose((int) (unknown.most() - unknown.least() + 1));
        }
        return Values.asInt(value);
    }

    /** Runs code that has no caller to catch its exceptions, and says where it could not be followed. */
    void runToEnd(String what, Runnable code) {
        try {
            code.run();
        } catch (Thrown thrown) {
            throw new Unsupported(what + ", which throws " + describe(thrown.exception));
        } catch (Unsupported e) {
            throw located(e);
        }
    }

    /** The class of an exception, with its message and its place as far as the state holds them. */
    public String describe(HeapObject exception) {
        StringBuilder text = new StringBuilder(heap.typeOf(exception).toString());
        appendText(text, ": ", exception, "detailMessage");
        appendText(text, ", at ", exception, "backtrace");
        return text.toString();
    }

    private void appendText(StringBuilder text, String link, HeapObject exception, String field) {
        if (memory.peek(exception, slot("java/lang/Throwable", field)) instanceof HeapObject string) {
            text.append(link).append(Names.plain(this, string));
        }
    }

    /** Whether a reader would look for a fault in this class. */
    public boolean isUnderCheck(GuestClass type) {
        return (type.origin() == Origin.USER && !Library.asserts(type.name()))
                || (type.origin() == Origin.JDK
                        && !isProgram()
                        && type.name().matches("java/util/concurrent/\\w*(Executor|Future|ForkJoin).*"));
    }

    /** The frame that a reader would look at: the innermost in the code under check, or else in the scenario. */
    public @Nullable Frame focus() {
        Frame frame = innermost(each -> isUnderCheck(each.method.owner()) && !each.method.isGenerated());
        return frame != null ? frame : innermost(each -> each.method.owner().origin() == Origin.SCENARIO);
    }

    public String position() {
        Frame frame = focus();
        if (frame != null) {
            return frame.position();
        }
        Frame reference = innermost(each -> isUnderCheck(each.method.owner().source()));
        return reference == null
                ? ""
                : "a method reference in " + reference.method.owner().source().sourceFile();
    }

    /** {@code cause}, with the call and the line that led to it. */
    Unsupported located(Unsupported cause) {
        String entry = "";
        for (int i = thread.frames.size() - 1;
                i >= 0 && !isUnderCheck(thread.frames.get(i).method.owner());
                i--) {
            GuestMethod method = thread.frames.get(i).method;
            entry = method.owner().origin() == Origin.JDK ? ", inside " + method : entry;
        }

        String position = position();
        return new Unsupported(cause.text() + entry + (position.isEmpty() ? "" : ", at " + position));
    }
}
