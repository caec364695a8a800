package org.poolproof.checks.child;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The options that the environment gives to every JVM. A child has its own collector and heap, and would not start with two, nor on a debugger's port that its parent holds. */
final class AmbientOptions {
    private static final List<String> VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
    private static final Pattern PARENTS_OWN = Pattern.compile(
            "-XX:[+-]Use\\w+GC|-Xm[snx].*|-XX:\\w*(Heap|New)Size=.*|-XX:(VMOptionsFile|Flags)=.*|-agentlib:jdwp.*|-Xrunjdwp.*");

    private AmbientOptions() {}

    /** Those that a child should have too, such as the properties that a user's pool reads. */
    static List<String> forAChild() {
        String ambient = plain(
                VARIABLES.stream().map(System::getenv).filter(Objects::nonNull).collect(Collectors.joining(" ")));
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> ambient.contains(plain(option))
                        && !PARENTS_OWN.matcher(option).matches())
                .toList();
    }

    /** Leaves the child with the options of its command alone. */
    static ProcessBuilder without(ProcessBuilder builder) {
        VARIABLES.forEach(builder.environment()::remove);
        return builder;
    }

    /** The JVM reports an option without its quotes, and joined to its value. */
    private static String plain(String options) {
        return options.replaceAll("[\"'=\\s]", "");
    }
}
