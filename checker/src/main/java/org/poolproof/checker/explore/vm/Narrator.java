package org.poolproof.checker.explore.vm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestMethod;

/** Puts the steps of a counterexample into words, and names its threads and tasks as they appear. */
public final class Narrator {
    /** Listens to nothing: the narrator during the search. */
    public static final Narrator SILENT = new Narrator(false);

    private static final int LETTERS = 26;

    /**
     * One step in words.
     *
     * @param labels the names of the shared objects that it met, by binding
     */
    public record Told(String thread, String what, String where, Map<Integer, String> labels) {}

    private final boolean listening;
    private final Map<String, Integer> threadsByRole = new HashMap<>();
    private final List<String> events = new ArrayList<>();
    private int tasks;
    private int workers;
    private String thread = "";
    private String where = "";
    private boolean whereIsOfARace;
    private boolean callUnexplained;
    private @Nullable HeapObject lastThrown;
    private Told told = new Told("", "", "", Map.of());

    private Narrator(boolean listening) {
        this.listening = listening;
    }

    public static Narrator listening() {
        return new Narrator(true);
    }

    /** The step that was narrated last. */
    public Told told() {
        return told;
    }

    void beginStep(Execution run) {
        if (listening) {
            HeapObject self = (HeapObject) run.thread.self;
            thread = self.label != null ? self.label : nameByRole(run, self);
            events.clear();
            where = run.position();
            whereIsOfARace = false;
            callUnexplained = false;
            lastThrown = null;
        }
    }

    void endStep(Execution run) {
        if (run.thread.frames.isEmpty()) {
            events.add("ends");
        }
        String what = events.isEmpty() ? "runs on" : String.join(", ", events);
        told = new Told(thread, what, where, run.heap().labels());
    }

    /** A scenario's thread is called after its class, and lettered if it submits tasks; any other is a worker. */
    private String nameByRole(Execution run, HeapObject self) {
        GuestClass type = run.heap().typeOf(self);
        if (type.origin() != GuestClass.Origin.DRIVER) {
            return nameWorker(self);
        }
        String role = type.simpleName().replaceAll("(?<=.)([A-Z])", "-$1").toLowerCase(Locale.ROOT);
        int earlier = threadsByRole.merge(role, 1, Integer::sum) - 1;
        self.label = role.equals("submitter")
                ? role + "-" + letter(earlier)
                : earlier == 0 ? role : role + "-" + (earlier + 1);
        return self.label;
    }

    String nameWorker(HeapObject self) {
        if (!listening) {
            return "";
        }
        self.label = "worker-" + ++workers;
        return self.label;
    }

    public void nameTask(HeapObject task) {
        if (listening) {
            task.label = letter(tasks++);
        }
    }

    private static String letter(int index) {
        return Character.toString('A' + index % LETTERS);
    }

    /** What a model or a scenario says of the step. It replaces the bare name of the library call that says it. */
    public void say(Execution run, String text, HeapObject subjects) {
        if (listening && run.isStep()) {
            if (callUnexplained) {
                events.remove(events.size() - 1);
            }
            tell(run, fill(run, text, subjects), false);
        }
    }

    /** {@code text}, with the name of the next element of {@code subjects} in place of each {@code %s}. */
    public String fill(Execution run, String text, HeapObject subjects) {
        return String.format(
                Locale.ROOT,
                text,
                run.memory().readAll(subjects).stream()
                        .map(subject -> nameOf(run, subject))
                        .toArray());
    }

    void call(Execution run, GuestMethod method) {
        if (listening) {
            tell(run, "calls " + method.name(), true);
            callUnexplained = true;
        }
    }

    void read(Execution run, HeapObject object, Location location, Object value, boolean raced) {
        if (listening) {
            if (value instanceof HeapObject target && target.label == null) {
                run.heap().typeOf(target);
                target.label = nameThrough(object, location, target);
            }
            access(run, object, location, "reads %s", raced);
        }
    }

    void access(Execution run, HeapObject object, Location location, String action, boolean raced) {
        if (listening && raced) {
            tell(run, action.replace("%s", location.watched ? "ctl" : nameOf(object, location)), true);
        }
    }

    void lock(Execution run, HeapObject mutex, String action) {
        if (listening && run.isStep()) {
            String name = mutex.label != null ? mutex.label : "the monitor of " + nameOf(run, mutex);
            tell(run, action.replace("%s", name), false);
        }
    }

    void thrown(Execution run, HeapObject exception) {
        if (listening && run.isStep() && !exception.equals(lastThrown)) {
            lastThrown = exception;
            String name = run.heap().typeOf(exception).simpleName();
            if (exception.place == HeapObject.Place.CONFINED && run.isDivisible() && !isRethrow(run)) {
                tell(run, "throws " + name, false);
            }
        }
    }

    /** An exception that is thrown where it was not just made has been told of already. */
    private static boolean isRethrow(Execution run) {
        Frame frame = run.thread.top();
        return frame.code.at(frame.pc).getOpcode() == Opcodes.ATHROW
                && frame.code.at(frame.pc - 1).getOpcode() == Opcodes.ALOAD;
    }

    private void tell(Execution run, String event, boolean races) {
        if (!whereIsOfARace && (races || events.isEmpty())) {
            where = run.position();
            whereIsOfARace = races;
        }
        callUnexplained = false;
        events.add(event);
    }

    /** A library object, such as an atomic or a lock, goes by the name of the field in the code that holds it. */
    static @Nullable String nameThrough(HeapObject holder, Location location, HeapObject target) {
        GuestClass type = target.loadedType();
        boolean part = type.isArray() || type.name().startsWith("java/util/") || type.parent() == null;
        return part && Execution.isLibrary(type) != type.isArray() ? nameOf(holder, location) : null;
    }

    private static String nameOf(HeapObject object, Location location) {
        if (location.field == null) {
            return object.label != null ? object.label + "[]" : "an array element";
        }
        boolean inner =
                location.field.owner().name().startsWith("java/util/") && Execution.isLibrary(location.field.owner());
        return inner && object.label != null ? object.label : location.field.name();
    }

    static String nameOf(Execution run, Object value) {
        if (!(value instanceof HeapObject object)) {
            return value.equals(Values.NULL) ? "null" : value.toString();
        }
        GuestClass type = run.heap().typeOf(object);
        if (object.payload instanceof String || object.payload instanceof Number) {
            return object.payload.toString();
        }
        if (type.name().equals("java/lang/Integer") || type.name().equals("java/lang/Long")) {
            return Values.known(run.memory().read(object, HeapObject.FIRST)).toString();
        }
        if (type.name().equals("java/lang/Boolean")) {
            return Boolean.toString(Values.asInt(run.memory().read(object, HeapObject.FIRST)) != 0);
        }
        return object.label != null ? object.label : type.simpleName();
    }
}
