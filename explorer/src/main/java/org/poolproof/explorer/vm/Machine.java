package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution.Mode;

/** One program, set up and ready to be stepped: what all of its states have in common. */
public final class Machine {
    static final String LIFE = "org/poolproof/explorer/jdk/Life";

    private final Classes classes;
    private final Subject subject;
    private final Supplier<Machine> twin;
    private final List<GuestThread> threads = new ArrayList<>();
    private final Set<String> outcomesOfSetUp = new TreeSet<>();
    private final Notes notes = new Notes();
    private final Constants constants;
    private final Clock clock;
    private final Bodies bodies;
    private final Hashes hashes;
    private final Initialisers initialisers;
    final Lessons lessons;
    final Counters counters = new Counters();
    final Assumptions assumptions;
    final BaseHeap base = new BaseHeap();

    /** Whether the program hears of allocations. */
    public boolean allocationsMayFail;

    /** The names of the methods whose calls the program hears of. */
    final Set<String> watched = new HashSet<>();

    /** The root that holds the {@link Views}; null while the search is sequentially consistent. */
    @Nullable
    HeapObject views;

    private @Nullable HeapObject program;
    private Object mainThread = Values.NULL;
    private boolean searching;
    private ShapeTable objectShapes = new ShapeTable();
    private ShapeTable threadShapes = new ShapeTable();

    public Machine(Classes classes, Native.Table natives, Subject subject, Reductions reductions, Lessons lessons) {
        this.classes = classes;
        this.subject = subject;
        this.lessons = lessons;
        twin = () -> new Machine(classes, natives, subject, reductions, lessons);
        assumptions = new Assumptions(reductions);
        constants = new Constants(classes, base);
        clock = new Clock(this);
        bodies = new Bodies(this, natives);
        hashes = new Hashes(this);
        initialisers = new Initialisers(this);
    }

    /**
     * Runs the main thread for as long as it is alone and has one way to go. That may throw a {@link Failure}, an
     * {@link Unsupported} or a {@link Restart}.
     */
    public void setUp() {
        setUp(Listener.NONE);
    }

    /** Has another machine go through the same set-up, for {@code listener} to hear. */
    public void rehearse(Listener listener) {
        twin.get().setUp(listener);
    }

    /** The threads that the set-up started, in that order. */
    public List<HeapObject> startedInSetUp() {
        return threads.stream()
                .map(GuestThread::self)
                .filter(self -> !self.equals(mainThread))
                .toList();
    }

    /** The number that a shared object of the set-up's has in the effect of {@link #begin}. */
    public int firstNumberOf(HeapObject object) {
        return rootCount() + base.loose.indexOf(object);
    }

    private void setUp(Listener listener) {
        Execution boot = new Execution(this, Mode.JDK_INITIALISER, null, new int[0], Listener.NONE);
        GuestClass life = classes.named(LIFE);
        mainThread = boot.heap().allocate(classes.named("java/lang/Thread"));
        boot.runToEnd("the start of the JDK", () -> {
            boot.initialise(classes.named(Strings.STRING));
            boot.initialise(classes.named("java/lang/Thread"));
            boot.call(life.method("boot()V"));
        });
        Execution run = new Execution(this, Mode.SET_UP, null, new int[0], listener);
        run.thread.self = mainThread;
        run.runToEnd("the set-up", () -> {
            program = run.instantiate(classes.named(subject.program().replace('.', '/')));
            base.anchor(program);
            run.thread.frames.add(new Frame(life.method("main()V")));
            run.interpreter.runAlone();
        });
        if (!run.thread.frames.isEmpty()) {
            run.thread.forEachValue(base::anchor);
            threads.add(run.thread);
        }
        threads.addAll(run.spawned);
        outcomesOfSetUp.addAll(run.step().outcomes);
        if (!lessons.races.isEmpty()) {
            views = run.heap().arrayOf("[Ljava/lang/Object;", Views.initial(threads));
            base.anchor(views);
            Location location = assumptions.of(views, HeapObject.FIRST);
            location.written = true;
            location.needed = true;
        }
    }

    /** Forgets every shape, and gives the first state under the present assumptions: roots and threads, all new. */
    public Effect begin() {
        searching = true;
        objectShapes = new ShapeTable();
        threadShapes = new ShapeTable();
        base.arrange(threads);
        Heap heap = new Execution(this, Mode.INSPECTION, null, new int[0], Listener.NONE).heap();
        List<Part> objects = new ArrayList<>();
        base.roots.forEach(root -> objects.add(heap.describe(root, root.root, true)));
        base.loose.forEach(object -> objects.add(heap.describe(object, object.number, false)));
        List<Part> started = new ArrayList<>();
        threads.forEach(thread -> started.add(ThreadShapes.describe(thread, threadShapes)));
        Step creation = new Step(new int[0]);
        creation.outcomes.addAll(outcomesOfSetUp);
        return new Effect(creation, objects, base.loose.size(), started, true, null);
    }

    public Classes classes() {
        return classes;
    }

    public Subject subject() {
        return subject;
    }

    public Constants constants() {
        return constants;
    }

    public Clock clock() {
        return clock;
    }

    public Bodies bodies() {
        return bodies;
    }

    public Hashes hashes() {
        return hashes;
    }

    public Initialisers initialisers() {
        return initialisers;
    }

    public Notes notes() {
        return notes;
    }

    public Reductions reductions() {
        return assumptions.reductions;
    }

    public ShapeTable objectShapes() {
        return objectShapes;
    }

    public ShapeTable threadShapes() {
        return threadShapes;
    }

    public int rootCount() {
        return base.roots.size();
    }

    boolean isSearching() {
        return searching;
    }

    /** The instances of {@code type} that the set-up has made so far, oldest first. */
    public List<HeapObject> instancesOf(GuestClass type) {
        return base.instancesOf(type);
    }

    /** During the set-up: the program is to hear of each change to this slot. */
    public void watch(HeapObject object, int slot) {
        if (searching) {
            throw new Unsupported("a word to watch in a pool that waits or chooses while it is made");
        }
        base.anchor(object);
        Location location = assumptions.of(object, slot);
        location.watched = true;
        location.needed = true;
        location.protection = Location.Protection.NONE;
    }

    /** The program is to hear of each call of an instance method with this name. */
    public void watchCalls(String method) {
        watched.add(method);
    }

    /** What to throw so that, from now on, every lock and unlock is a step of its own. */
    public Restart unmergeLocks() {
        return Restart.ofSteps(() -> assumptions.mergesLocks = false);
    }

    /** The data races because of which this search keeps each thread's view; none if it is sequentially consistent. */
    public Set<String> races() {
        return lessons.races;
    }

    /** Whether this search only looks for a counterexample, with a few values for each number that it cannot follow. */
    public boolean triesSamples() {
        return lessons.triesSamples;
    }

    /** Whether each thread keeps its {@code Thread.State} up to date. */
    public boolean tracksThreadStates() {
        return lessons.tracksThreadStates;
    }

    /** What to throw so that it does. A model would hide that a thread waits, so none is used then. */
    public Restart trackThreadStates() {
        return Restart.ofMachine(() -> lessons.tracksThreadStates = true);
    }

    public HeapObject program() {
        return Objects.requireNonNull(program);
    }

    public Object mainThread() {
        return mainThread;
    }
}
