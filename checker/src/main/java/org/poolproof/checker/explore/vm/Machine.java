package org.poolproof.checker.explore.vm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.Classes;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestField;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.code.Models;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.vm.Execution.Mode;

/** One program, set up and ready to be stepped: what all of its states have in common. */
public final class Machine {
    /** What a {@code Class} object stands for: an internal name, or a primitive type's keyword. */
    public record Mirror(String name) {}

    /** Stands for every string that is computed. */
    private enum Text {
        UNKNOWN
    }

    private record Constant(GuestClass type, Object payload) {}

    private final Classes classes;
    private final Native.Table natives;
    private final Map<String, ?> settings;
    private final Map<GuestMethod, Object> bodies = new HashMap<>();
    private final Map<GuestClass, HeapObject> statics = new HashMap<>();
    private final Map<GuestClass, Unsupported> uninitialisable = new HashMap<>();
    private final Map<Constant, HeapObject> constants = new HashMap<>();
    private final List<GuestThread> threads = new ArrayList<>();
    final Assumptions assumptions;
    final BaseHeap base;

    /** The names of the methods whose calls the program hears of. */
    final List<String> watched;

    private @Nullable HeapObject program;
    private @Nullable HeapObject mainThread;
    private boolean searching;
    private ShapeTable objectShapes = new ShapeTable();
    private ShapeTable threadShapes = new ShapeTable();

    /** {@code observed} says whether a conjecture will look at every state. */
    public Machine(
            Classes classes, Native.Table natives, Map<String, ?> settings, Reductions reductions, boolean observed) {
        this.classes = classes;
        this.natives = natives;
        this.settings = settings;
        assumptions = new Assumptions(reductions, observed);
        base = new BaseHeap(assumptions);
        watched = settings.get("watched") instanceof String names ? List.of(names.split(",", -1)) : List.of();
    }

    /** Makes the program and runs its set-up, which may throw a {@link Failure} or an {@link Unsupported}. */
    public void setUp(String programClass) {
        runAlone("the set-up", run -> {
            mainThread = run.instantiate(classes.named("java/lang/Thread"));
            base.anchor(mainThread);
            program = run.instantiate(classes.named(programClass));
            base.anchor(program);
            run.hook("setUp()V");
        });
    }

    /** Forgets every shape, and gives the first state under the present assumptions: roots and threads, all new. */
    public Effect begin() {
        searching = true;
        objectShapes = new ShapeTable();
        threadShapes = new ShapeTable();
        base.arrange(threads);
        Heap heap = new Heap(this, null);
        List<Part> objects = new ArrayList<>();
        base.roots.forEach(root -> objects.add(heap.describe(root, root.root, true)));
        base.loose.forEach(object -> objects.add(heap.describe(object, object.number, false)));
        List<Part> started = new ArrayList<>();
        threads.forEach(thread -> started.add(ThreadShapes.describe(thread, threadShapes)));
        return new Effect(new Step(new int[0]), objects, base.loose.size(), started, true, null);
    }

    public Classes classes() {
        return classes;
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

    /** Whether the program has a ctl word, so that it hears of the word's changes. */
    public boolean hasWord() {
        return base.hasWord();
    }

    /** The instances of {@code type} that the set-up has made so far, oldest first. */
    public List<HeapObject> instancesOf(GuestClass type) {
        return base.instancesOf(type);
    }

    /** The sum of the counts in the ctl words, during the set-up. */
    public int slotsReserved() {
        return base.slotsReserved();
    }

    /** What to throw so that, from now on, every lock and unlock is a step of its own. */
    public Restart unmergeLocks() {
        return new Restart(() -> assumptions.mergesLocks = false);
    }

    public @Nullable Object setting(String name) {
        return settings.get(name);
    }

    public HeapObject program() {
        return Objects.requireNonNull(program);
    }

    Object mainThread() {
        return mainThread == null ? Values.NULL : mainThread;
    }

    /** The one pinned object of this type that stands for {@code payload}. */
    public HeapObject constant(GuestClass type, Object payload) {
        Constant key = new Constant(type, payload);
        HeapObject object = constants.get(key);
        if (object == null) {
            object = new Heap(this, null).allocate(type);
            object.payload = payload;
            base.anchor(object);
            constants.put(key, object);
        }
        return object;
    }

    /** The one box of this wrapper class around {@code value}. */
    public HeapObject box(GuestClass type, Object value) {
        HeapObject box = constant(type, value);
        box.loadedSlots()[HeapObject.slotOf(type.field("value"))] = value;
        return box;
    }

    /** The one sealed array without elements. */
    public HeapObject emptyArray() {
        return constant(classes.sealedArray(), List.of());
    }

    public HeapObject string(String text) {
        return constant(classes.named("java/lang/String"), text);
    }

    /** The string whose content is not known. */
    public HeapObject text() {
        return constant(classes.named("java/lang/String"), Text.UNKNOWN);
    }

    public HeapObject mirror(String name) {
        return constant(classes.named("java/lang/Class"), new Mirror(name));
    }

    /** The {@link Native} or the {@link GuestMethod} that runs when {@code method} is selected. */
    Object bodyOf(GuestMethod method) {
        Object body = bodies.get(method);
        if (body == null) {
            body = Models.redirect(method, classes);
            body = body != null ? body : natives.find(method);
            if (body == null && !method.hasCode()) {
                throw new Unsupported("the call of " + method + ", which has no model");
            }
            body = body != null ? body : method;
            bodies.put(method, body);
        }
        return body;
    }

    /** The static fields of {@code type}. Its initialiser runs now if it has not, as if before any thread started. */
    public HeapObject statics(GuestClass type) {
        HeapObject fields = statics.get(type);
        if (fields != null) {
            return fields;
        }
        Unsupported earlier = uninitialisable.get(type);
        if (earlier != null) {
            throw earlier;
        }
        boolean duringSearch = searching && base.sealedBelow == 0;
        if (duringSearch) {
            base.sealedBelow = base.size();
            base.disturbed = false;
        }
        try {
            fields = initialise(type);
        } catch (Unsupported e) {
            statics.remove(type);
            uninitialisable.put(type, e);
            throw e;
        } finally {
            base.sealedBelow = duringSearch ? 0 : base.sealedBelow;
        }
        if (duringSearch && base.disturbed) {
            throw new Restart(() -> {});
        }
        return fields;
    }

    private HeapObject initialise(GuestClass type) {
        HeapObject fields = new Heap(this, null).allocate(type, HeapObject.emptySlots(type.staticFields()));
        fields.holdsStatics = true;
        statics.put(type, fields);
        base.anchor(fields);
        GuestMethod initialiser = type.declared("<clinit>()V");
        boolean skipped = initialiser != null && (!initialiser.hasCode() || natives.find(initialiser) != null);
        for (GuestField field : type.staticFields()) {
            Object value = field.constant();
            if (value == null && skipped) {
                boolean wide = Values.isWide(Values.zero(field.descriptor().charAt(0)));
                value = new Unknown(type + "." + field.name(), wide);
            }
            if (value != null) {
                fields.loadedSlots()[HeapObject.slotOf(field)] = value instanceof String text ? string(text) : value;
            }
        }
        if (type.parent() != null) {
            statics(type.parent());
        }
        if (initialiser != null && !skipped) {
            runAlone("the static initialiser of " + type, run -> run.call(initialiser));
        }
        return fields;
    }

    private void runAlone(String what, Consumer<Execution> code) {
        Execution run = new Execution(this, Mode.SET_UP, null, new int[0], Narrator.SILENT);
        try {
            code.accept(run);
        } catch (Thrown thrown) {
            throw new Unsupported(what + ", which throws " + thrown.exception.loadedType());
        } catch (Unsupported e) {
            throw run.located(e);
        }
        if (run.step().nextScript().length > 0) {
            throw new Unsupported(what + ", which can go more than one way");
        }
        threads.addAll(run.spawned);
        base.disturbed |= !run.spawned.isEmpty();
    }
}
