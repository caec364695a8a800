package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.Signal;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.vm.Execution.Mode;

/**
 * Initialises each class at its first use, on the thread that uses it, under the JVM's rules.
 *
 * <p>There are two short cuts. The JDK's classes are initialised as if before the program began. So is a class that is
 * first used during the search, for as long as nobody could tell: its initialiser touches nothing that any thread
 * writes, writes only what it made, and neither throws, waits, chooses nor meets a cycle.
 */
public final class Initialisers {
    private static final String INITIALISE = "initialise(Ljava/lang/Class;)V";

    /** Has the interpreter go on with the frame that was just pushed, and then try the instruction again. */
    static final class Detour extends Signal {}

    private static final class Progress {
        final HeapObject statics;
        boolean ready;
        boolean running;

        /** Whether how far it is belongs to the state. */
        boolean inState;

        @Nullable
        Unsupported failure;

        Progress(HeapObject statics) {
            this.statics = statics;
        }
    }

    private final Machine machine;
    private final IdentityHashMap<GuestClass, Progress> classes = new IdentityHashMap<>();

    /** The classes of the user's that are being initialised ahead of time, outermost first. */
    private final List<GuestClass> early = new ArrayList<>();

    private int depth;

    /** How many objects there were when the outermost initialiser that is running ahead of time began. */
    private int older;

    private boolean disturbed;

    Initialisers(Machine machine) {
        this.machine = machine;
    }

    /** The static fields of {@code type}, whether it is initialised or not. */
    public HeapObject staticsOf(GuestClass type) {
        return progressOf(type).statics;
    }

    private Progress progressOf(GuestClass type) {
        Progress progress = classes.get(type);
        if (progress == null) {
            HeapObject statics = machine.base.create(
                    type.origin() != GuestClass.Origin.USER && type.origin() != GuestClass.Origin.SCENARIO);
            statics.type = type;
            statics.slots = HeapObject.emptySlots(type.staticFields());
            statics.holdsStatics = true;
            machine.base.anchor(statics);
            boolean silenced = machine.classes().library().silences(type.name());
            for (GuestField field : type.staticFields()) {
                Object value = field.constant();
                if (value != null) {
                    statics.slots[HeapObject.slotOf(field)] =
                            value instanceof String text ? machine.constants().string(text) : value;
                } else if (silenced) {
                    statics.slots[HeapObject.slotOf(field)] = field.descriptor().startsWith("L")
                            ? machine.constants().of(machine.classes().of(Type.getType(field.descriptor())), field)
                            : Unknown.outside(
                                    type + "." + field.name(),
                                    Type.getType(field.descriptor()).getSize() == 2);
                }
            }
            progress = new Progress(statics);
            progress.ready = silenced;
            classes.put(type, progress);
        }
        return progress;
    }

    /** The static fields of {@code type}, once the current thread may use them. It may throw a {@link Detour} first. */
    HeapObject ensure(Execution run, GuestClass type) {
        Progress progress = progressOf(type);
        if (progress.ready) {
            return progress.statics;
        }
        boolean users = type.origin() == GuestClass.Origin.USER;
        if (progress.failure != null) {
            throw progress.failure;
        } else if (progress.running) {
            if (users && closesCycle(type)) {
                throw late();
            }
        } else if (users
                && !isTrivial(type)
                && (run.mode == Mode.SET_UP || progress.inState || machine.lessons.lateClasses.contains(type))) {
            inState(run, type, progress);
        } else {
            if (type.origin() == GuestClass.Origin.SCENARIO) {
                // A scenario's class may extend one of the user's, whose initialiser has to run on this thread.
                type.initialisedBefore().forEach(parent -> ensure(run, parent));
            }
            aheadOfTime(type, progress, users);
        }
        return progress.statics;
    }

    private boolean isTrivial(GuestClass type) {
        return type.declared("<clinit>()V") == null
                && type.initialisedBefore().stream()
                        .allMatch(parent -> parent.origin() != GuestClass.Origin.USER
                                || progressOf(parent).ready
                                || isTrivial(parent));
    }

    /** The body of an enum's constant is no cycle, since only the enum can reach it. */
    private boolean closesCycle(GuestClass type) {
        return early.subList(early.indexOf(type) + 1, early.size()).stream()
                .anyMatch(inner ->
                        inner.declared("<clinit>()V") != null || !inner.name().matches(".*\\$\\d+"));
    }

    private void inState(Execution run, GuestClass type, Progress progress) {
        if (!early.isEmpty()) {
            throw late();
        }
        if (run.isOfTheJdk()) {
            throw new Unsupported("an initialiser of the JDK's that needs that of " + type);
        }
        progress.inState = true;
        HeapObject mirror = machine.constants().mirror(type);
        Object state = run.memory().peek(progress.statics, HeapObject.WAITERS);
        if (state.equals(mirror)) {
            run.model().acquire(progress.statics, HeapObject.WAITERS);
            progress.ready =
                    run.mode == Mode.SET_UP || progress.statics.loadedSlots()[HeapObject.WAITERS].equals(mirror);
        } else if (!state.equals(run.currentThread())) {
            Frame frame = new Frame(protocol(), new Object[] {mirror});
            frame.kind = run.thread.frames.isEmpty() ? GuestMethod.Kind.GHOST : run.thread.top().kind;
            run.thread.frames.add(frame);
            throw new Detour();
        }
    }

    /** The method whose return is followed by the instruction that it interrupted. */
    GuestMethod protocol() {
        return machine.classes()
                .named("org/poolproof/explorer/jdk/Initialisation")
                .method(INITIALISE);
    }

    private void aheadOfTime(GuestClass type, Progress progress, boolean users) {
        if (depth++ == 0) {
            older = machine.base.size();
            disturbed = false;
        }
        progress.running = true;
        if (users) {
            early.add(type);
        }
        Mode mode = progress.statics.ofTheJdk ? Mode.JDK_INITIALISER : Mode.EARLY_INITIALISER;
        Execution run = new Execution(machine, mode, null, new int[0], Listener.NONE);
        try {
            run.runToEnd("the static initialiser of " + type, () -> {
                if (type.origin() != GuestClass.Origin.SCENARIO) {
                    type.initialisedBefore().forEach(parent -> ensure(run, parent));
                }
                GuestMethod initialiser = type.declared("<clinit>()V");
                if (initialiser != null) {
                    run.call(initialiser);
                }
            });
            progress.ready = true;
        } catch (Unsupported e) {
            if (users) {
                throw late();
            }
            progress.failure = e;
            throw e;
        } catch (Restart restart) {
            // The initialiser is half done.
            throw Restart.ofMachine(restart::learn);
        } finally {
            progress.running = false;
            early.remove(type);
            depth--;
        }
        if (depth == 0 && disturbed && machine.isSearching()) {
            throw Restart.ofStates(() -> {});
        }
    }

    /** An initialiser that runs ahead of time touches a slot. */
    void touch(Execution run, HeapObject object, int slot, boolean writes) {
        boolean isNew = object.place == HeapObject.Place.PINNED && object.number >= older;
        if (isNew || (object.holdsStatics && progressOf(object.loadedType()).running)) {
            return;
        }
        disturbed |= writes;
        if (run.mode == Mode.EARLY_INITIALISER && !early.isEmpty() && !object.ofTheJdk) {
            Location location = machine.assumptions.of(object, slot);
            if (writes || location.written || object.place != HeapObject.Place.PINNED) {
                throw late();
            }
            location.readEarlyBy.addAll(early);
        }
    }

    /** What to throw when an initialiser that runs ahead of time does something that depends on when it runs. */
    RuntimeException notAheadOfTime(Execution run, String what) {
        return run.mode == Mode.EARLY_INITIALISER && !early.isEmpty()
                ? late()
                : new Unsupported(what + " in a static initialiser");
    }

    boolean isAheadOfTime(Execution run) {
        return run.mode == Mode.EARLY_INITIALISER && !early.isEmpty();
    }

    private Restart late() {
        return late(List.copyOf(early));
    }

    Restart late(Collection<GuestClass> types) {
        return Restart.ofMachine(() -> machine.lessons.lateClasses.addAll(types));
    }
}
