package org.poolproof.explorer.vm;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestClass.Origin;
import org.poolproof.explorer.code.GuestField;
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

    private static final Pattern CACHES =
            Pattern.compile("java/util/.*\\.(keySet|values|entrySet)|java/(math/Big|net/URI|time/|util/Locale).*");

    private Authors() {}

    /** Whether the access to {@code object} that is being made is the user's own. */
    static boolean isUsers(Execution run, HeapObject object) {
        Frame frame = object.ofTheJdk ? null : run.innermost(each -> !actsForItsCaller(each.method));
        if (frame != null
                && isOfAFramework(frame)
                && !Library.asserts(run.heap().typeOf(object).name())) {
            // An assertion reads what it is given as its caller would.
            frame = run.innermost(each -> !actsForItsCaller(each.method) && !isOfAFramework(each));
        }
        if (frame == null) {
            return false;
        }
        GuestClass author = frame.method.owner().source();
        if (run.classes().library().trusts(author.name())) {
            run.note(
                    "These packages were trusted to order memory as they document: %s.",
                    author.packageName().replace('/', '.'));
            return false;
        }
        return frame.kind == Kind.PLAIN && author.origin() == Origin.USER && !isOfAFramework(frame);
    }

    private static boolean isOfAFramework(Frame frame) {
        return Library.asserts(frame.method.owner().source().name());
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

    /** Whether the JDK races on {@code field} by design: a map keeps a view in it, or an immutable value a result. */
    static boolean isCacheOfTheJdk(@Nullable GuestField field) {
        return field != null
                && field.owner().origin() == Origin.JDK
                && CACHES.matcher(field.owner().name() + "." + field.name()).matches();
    }
}
