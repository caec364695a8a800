package org.poolproof.explorer.trace;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.trace.LibraryCalls.LibraryCall;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Listener.Access;
import org.poolproof.explorer.vm.Listener.Action;
import org.poolproof.explorer.vm.Order;

/** Words for the reads and writes of one trace. */
final class AccessWords {
    private final Labels labels;
    private final Sources sources;

    /** The latest write of each name. */
    private final Map<String, String> writes = new HashMap<>();

    AccessWords(Labels labels, Sources sources) {
        this.labels = labels;
        this.sources = sources;
    }

    /** An access that {@code focus} makes, by itself or through {@code call}. */
    String of(Execution run, String thread, Access access, Frame focus, @Nullable LibraryCall call) {
        return access.watched()
                ? wordsFor(access.action(), "ctl")
                : wordsFor(run, thread, access, nameOf(run, access, focus, call), Sources.packs(focus.method()));
    }

    private String nameOf(Execution run, Access access, Frame focus, @Nullable LibraryCall call) {
        GuestField field = access.field();
        if (field != null && (call == null || run.isUnderCheck(field.owner()))) {
            boolean isPlain = access.object().isPinned() || !run.isProgram();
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

    private String wordsFor(Execution run, String thread, Access access, String name, boolean packed) {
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
}
