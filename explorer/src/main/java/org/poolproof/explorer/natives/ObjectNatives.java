package org.poolproof.explorer.natives;

import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Frame;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/** The natives of objects, arrays and exceptions. */
final class ObjectNatives {
    private static final String TABLES = "java/util/(concurrent/)?(Hashtable|\\w*HashMap)";

    /** The functions of two such calls exclude each other only if their keys share a bucket. */
    private static final String RUNS_UNDER_A_BINS_LOCK = ".*\\.ConcurrentHashMap\\.(compute\\w*|merge)";

    private ObjectNatives() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (name.contains("Hash")
                && name.matches(
                        TABLES
                                + "(\\$\\w*(Iterator|Spliterator|Traverser|Enumerator)\\.<init>|(\\$\\w+)?\\.(forEach|replaceAll|\\w*[tT]oArray))")
                && !name.contains("Linked")) {
            return call -> {
                call.run().machine().hashes().bucketsShow(call.run());
                return Native.DECLINED;
            };
        }
        return switch (name) {
            case "java/lang/Object.getClass" -> call -> call.run().constants().mirror(call.receiverType());
            case "java/lang/Object.hashCode", "java/lang/System.identityHashCode" -> ObjectNatives::identityHash;
            case "java/lang/Object.clone" -> ObjectNatives::copy;
            case "java/lang/System.arraycopy" -> ObjectNatives::copyElements;
            case "java/lang/reflect/Array.newArray" -> ObjectNatives::newArray;
            case "java/lang/reflect/Array.getLength" ->
                call -> call.run().heap().length(array(call));
            case "java/lang/reflect/Array.get" -> ObjectNatives::element;
            // It compares nothing, and says so, which leaves all to its callers' plain loops.
            case "jdk/internal/util/ArraysSupport.vectorizedMismatch" -> call -> ~call.intArgument(4);
            case "java/lang/Throwable.fillInStackTrace" -> method.hasCode() ? ObjectNatives::notePlace : null;
            default -> null;
        };
    }

    private static Object identityHash(Call call) {
        Execution run = call.run();
        if (call.argument(0).equals(Values.NULL)) {
            return 0;
        }
        if (!run.thread().frames().isEmpty()
                && run.thread().top().method().toString().equals("java.lang.Object.toString")) {
            return run.machine().hashes().inText(run, call.object(0));
        }
        // A key's own hashCode may be built on that of a part.
        Frame asking = run.innermost(frame -> !frame.method().name().matches("hashCode|hash")
                || frame.method().owner().name().matches(TABLES));
        boolean byTable = asking != null
                && asking.method().owner().name().matches(TABLES + ".*|java/util/ImmutableCollections.*");
        if (asking != null && asking.method().toString().matches(RUNS_UNDER_A_BINS_LOCK)) {
            run.machine().hashes().bucketsShow(run);
        }
        return run.machine().hashes().of(run, call.object(0), byTable);
    }

    private static Object copy(Call call) {
        Execution run = call.run();
        HeapObject object = call.object(0);
        GuestClass type = run.heap().typeOf(object);
        if (!type.isSubtypeOf(run.classes().named("java/lang/Cloneable"))) {
            throw run.raise("java/lang/CloneNotSupportedException", type.toString());
        }
        run.codeAllocates();
        if (run.memory().isStill(object)) {
            return run.memory().copy(object);
        }
        int length = run.heap().length(object);
        return Natives.instead(
                call,
                "SlotsPatch",
                "fill",
                object,
                type.isArray()
                        ? run.heap().allocateArray(type, length)
                        : run.heap().allocate(type),
                length);
    }

    private static Object copyElements(Call call) {
        Execution run = call.run();
        HeapObject source = call.object(0);
        HeapObject target = call.object(2);
        int from = call.intArgument(1);
        int to = call.intArgument(3);
        int length = call.intArgument(4);
        GuestClass sourceType = run.heap().typeOf(source);
        GuestClass targetType = run.heap().typeOf(target);
        GuestClass component = targetType.component();
        if (!sourceType.isArray()
                || !targetType.isArray()
                || (component == null
                        ? !sourceType.name().equals(targetType.name())
                        : sourceType.component() == null)) {
            throw run.raise("java/lang/ArrayStoreException", "arraycopy: type mismatch");
        }
        if ((from | to | length) < 0
                || length > run.heap().length(source) - from
                || length > run.heap().length(target) - to) {
            throw run.raise("java/lang/ArrayIndexOutOfBoundsException", "arraycopy: out of bounds");
        }
        if (!run.memory().isStill(source) || !run.memory().isStill(target)) {
            return Natives.instead(call, "SlotsPatch", "copy", source, from, target, to, length);
        }
        Object[] values = new Object[length];
        for (int i = 0; i < length; i++) {
            values[i] = run.memory().read(source, HeapObject.FIRST + from + i);
        }
        for (int i = 0; i < length; i++) {
            run.memory().writeChecked(target, HeapObject.FIRST + to + i, values[i]);
        }
        return Values.NULL;
    }

    private static Object newArray(Call call) {
        if (call.intArgument(1) < 0) {
            throw call.run().raise("java/lang/NegativeArraySizeException", Integer.toString(call.intArgument(1)));
        }
        call.run().codeAllocates();
        return call.run().heap().allocateArray(call.run().classes().arrayOf(call.type(0)), call.intArgument(1));
    }

    private static HeapObject array(Call call) {
        if (!call.receiverType().isArray()) {
            throw call.run().raise("java/lang/IllegalArgumentException", "Argument is not an array");
        }
        return call.object(0);
    }

    private static Object element(Call call) {
        Execution run = call.run();
        Object value = run.memory().read(array(call), run.elementSlot(call.object(0), call.argument(1)));
        return Numbers.box(run, value, call.receiverType().name().charAt(1));
    }

    /** In place of a stack trace, an exception keeps the one line that a reader would look at. */
    private static Object notePlace(Call call) {
        Execution run = call.run();
        HeapObject exception = call.object(0);
        GuestClass type = run.heap().typeOf(exception);
        Frame focus = run.innermost(frame -> run.isUnderCheck(frame.method().owner())
                && !type.isSubtypeOf(frame.method().owner())
                && !frame.method().isGenerated());
        if (focus != null && run.memory().isPrivate(exception)) {
            HeapObject place = run.constants().string(focus.position());
            run.memory().write(exception, run.slot("java/lang/Throwable", "backtrace"), place);
            if (type.extendsClass("java/lang/AssertionError") && run.isProgram()) {
                run.note(
                        "An assertion can fail at %s. That is a violation only where a thread dies of it.",
                        focus.position());
            }
        }
        return exception;
    }
}
