package org.poolproof.explorer.trace;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Names;
import org.poolproof.explorer.vm.Strings;

/** Names the threads, tasks and other objects of a trace as they appear. */
final class Labels {
    private static final int LETTERS = 26;
    private static final int LONGEST_TEXT = 40;

    /** A number past this is taken for a packed word. */
    private static final long LARGE = 0xFFFF;

    private final IdentityHashMap<HeapObject, String> ofPinned = new IdentityHashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    @Nullable
    String given(HeapObject object) {
        return object.isPinned() ? ofPinned.get(object) : object.label();
    }

    void give(HeapObject object, String label) {
        if (object.isPinned()) {
            ofPinned.put(object, label);
        } else {
            object.label(label);
        }
    }

    void letter(HeapObject task) {
        give(task, letter(next("task")));
    }

    private static String letter(int count) {
        return Character.toString('A' + (count - 1) % LETTERS);
    }

    private int next(String kind) {
        return counts.merge(kind, 1, Integer::sum);
    }

    /** A thread keeps a name that the code chose. A scenario's is called after its class, and any other is numbered. */
    String thread(Execution run, HeapObject thread) {
        String label = given(thread);
        if (label == null) {
            GuestClass type = run.heap().typeOf(thread);
            String chosen = chosenName(run, thread);
            if (type.origin() == GuestClass.Origin.SCENARIO) {
                String role =
                        type.simpleName().replaceAll("(?<=.)([A-Z])", "-$1").toLowerCase(Locale.ROOT);
                int count = next(role);
                label = role.equals("submitter") ? role + "-" + letter(count) : count == 1 ? role : role + "-" + count;
            } else if (!run.isProgram()) {
                label = "main".equals(chosen) ? "set-up" : "worker-" + next("worker");
            } else {
                label = chosen != null ? chosen : "thread-" + next("thread");
            }
            give(thread, label);
        }
        return label;
    }

    /** Keeps the name of a thread that is about to be shared, since the state may then drop it. */
    void published(Execution run, HeapObject object) {
        GuestClass type = run.heap().typeOf(object);
        if (run.isProgram() && type.extendsClass("java/lang/Thread") && type.origin() != GuestClass.Origin.SCENARIO) {
            object.label(chosenName(run, object));
        }
    }

    private @Nullable String chosenName(Execution run, HeapObject thread) {
        int slot = run.slot("java/lang/Thread", "name");
        String name = run.memory().peek(thread, slot) instanceof HeapObject text ? Strings.peek(run, text) : null;
        if (name == null || name.isBlank() || name.matches("Thread-\\d+|pool-\\d+-thread-\\d+")) {
            return null;
        }
        int count = next("named " + name);
        return count == 1 ? name : name + "#" + count;
    }

    String of(Execution run, Object value) {
        String literal = Names.literal(run, value);
        if (literal != null) {
            return literal;
        }
        HeapObject object = (HeapObject) value;
        GuestClass type = run.heap().typeOf(object);
        String label = given(object);
        if (label != null) {
            return label;
        }
        if (type.extendsClass("java/lang/Thread") && !object.isConfined()) {
            return thread(run, object);
        }
        if (object.isConfined() || !run.isProgram()) {
            return type.simpleName();
        }
        label = type.simpleName() + "#" + next("class " + type.simpleName());
        give(object, label);
        return label;
    }

    private static String quoted(String text) {
        return '"'
                + (text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text).replace("\n", "\\n")
                + '"';
    }

    /** A value of the type whose descriptor begins with {@code sort}; in hex too if it is large, or {@code packed}. */
    String value(Execution run, Object value, char sort, boolean packed) {
        if ((sort == 'I' || sort == 'J') && value instanceof Number number) {
            long bits = number.longValue();
            boolean hex = bits > LARGE || bits < -LARGE || (packed && (bits < 0 || bits > 9));
            return number + (hex ? String.format(Locale.ROOT, " (0x%X)", number) : "");
        }
        if (value instanceof HeapObject object) {
            return run.heap().typeOf(object).name().equals("java/lang/String")
                    ? quoted(of(run, object))
                    : of(run, object);
        }
        return Names.primitive(run, value, sort);
    }
}
