package org.poolproof.checker.explore.natives;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Unknown;
import org.poolproof.checker.explore.vm.Values;

/**
 * Methods that do nothing that a pool can notice: logging and formatting above all. They return unknown numbers and
 * featureless objects, and every level of logging is off.
 */
final class Silent {
    private static final Set<String> CLASSES = Set.of(
            "java/io/PrintStream",
            "java/io/PrintWriter",
            "java/io/StringWriter",
            "java/lang/RuntimePermission",
            "java/lang/ThreadGroup",
            "java/math/BigInteger",
            "java/util/Formatter",
            "java/util/Locale",
            "java/util/ResourceBundle",
            "java/util/StringJoiner",
            "org/apache/tomcat/util/res/StringManager");

    private static final List<String> PREFIXES = List.of(
            "java/lang/System$Logger",
            "java/text/",
            "java/util/logging/",
            "org/apache/commons/logging/",
            "org/apache/juli/",
            "org/apache/log4j/",
            "org/apache/logging/log4j/",
            "org/slf4j/");

    private static final Set<String> METHODS = Set.of(
            "java/lang/Class.getClassLoader",
            "java/lang/System.getLogger",
            "java/lang/Thread.getContextClassLoader",
            "java/lang/Thread.getThreadGroup",
            "java/lang/ref/Reference.reachabilityFence",
            "jdk/internal/misc/CDS.initializeFromArchive",
            "org/springframework/util/ClassUtils.getShortName");

    private Silent() {}

    static @Nullable Native find(GuestMethod method) {
        String owner = method.owner().name();
        if (PREFIXES.stream().anyMatch(owner::startsWith) && method.name().matches("is.*Enabled(For)?|isLoggable")) {
            return call -> Values.of(false);
        }
        boolean silent = CLASSES.contains(owner)
                || PREFIXES.stream().anyMatch(owner::startsWith)
                || METHODS.contains(owner + "." + method.name());
        return silent ? Silent::nothing : null;
    }

    private static Object nothing(Call call) {
        Type result = Type.getReturnType(call.descriptor());
        if (result.getSort() != Type.OBJECT) {
            return new Unknown("the result of " + call.method(), result.getSize() == 2);
        }
        GuestClass type = call.run().classes().named(result.getInternalName());
        return type.name().equals("java/lang/String")
                ? call.run().machine().text()
                : call.run().machine().constant(type, Silent.class);
    }
}
