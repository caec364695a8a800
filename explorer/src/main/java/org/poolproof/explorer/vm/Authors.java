package org.poolproof.explorer.vm;

import java.util.List;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestClass.Origin;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.GuestMethod.Kind;
import org.poolproof.explorer.code.Library;

/** Tells the accesses that the user answers for from those of code that is trusted to order memory as it documents. */
final class Authors {
    /** How the names begin of the JDK's classes that are safe for threads by design, or are part of the JVM. */
    private static final List<String> TRUSTED = List.of(
            "java/util/concurrent/",
            "java/lang/Thread",
            "java/lang/InheritableThreadLocal",
            "java/lang/Class",
            "java/lang/invoke/",
            "java/lang/ref/");

    /** The patches that only read and write what their caller names. */
    private static final List<String> PLAIN_PATCHES = List.of("FieldPatch", "SlotsPatch");

    private Authors() {}

    /** Whether the access to {@code object} that is being made is the user's own. */
    static boolean isUsers(Execution run, HeapObject object) {
        Frame frame = object.ofTheJdk ? null : run.innermost(each -> !actsForItsCaller(each.method));
        if (frame == null) {
            return false;
        }
        GuestClass author = frame.method.owner().source();
        if (run.classes().library().trusts(author.name())) {
            run.machine()
                    .notes()
                    .add(
                            "These packages were trusted to order memory as they document: %s.",
                            author.packageName().replace('/', '.'));
            return false;
        }
        return frame.kind == Kind.PLAIN && author.origin() == Origin.USER && !Library.asserts(author.name());
    }

    private static boolean actsForItsCaller(GuestMethod method) {
        GuestClass type = method.owner().source();
        return type.origin() == Origin.GENERATED
                || isPlainLibrary(type)
                || (type.origin() == Origin.STAND_IN && PLAIN_PATCHES.contains(type.simpleName()));
    }

    /** Whether it is a class of the JDK's whose accesses are ordered only as each says. */
    static boolean isPlainLibrary(GuestClass type) {
        return type.origin() == Origin.JDK
                && (type.name().startsWith("java/util/concurrent/atomic/Atomic")
                        || TRUSTED.stream().noneMatch(type.name()::startsWith));
    }
}
