package org.poolproof.checks.run;

import java.nio.file.Path;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * A user's static method, written {@code com.acme.Pools#create}.
 *
 * @param className the binary name, with {@code $} before a nested class
 */
public record MethodName(String className, String method) {
    /** Reads {@code text}, which was given to {@code option}. It takes {@code ::} and {@code ()} too, and does not look for the method. */
    public static MethodName parse(String option, String text) {
        String[] parts = text.strip().replaceFirst("\\(\\)$", "").split("#|::", -1);
        if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw new UsageException(option + " takes CLASS#METHOD, such as com.acme.Pools#create, not '" + text + "'");
        }
        return new MethodName(parts[0].strip(), parts[1].strip());
    }

    /**
     * Reads {@code text}, and makes sure that it names a public static method from {@code arity} values of {@code view} to
     * {@code boolean}. None of the user's code runs.
     */
    public static MethodName predicate(String option, String text, List<Path> classPath, Class<?> view, int arity) {
        try (ClassFiles files = new ClassFiles(classPath)) {
            UserMethod found = new UserMethod(option, text, files);
            MethodNode method = found.taking(
                    List.of("(" + Type.getDescriptor(view).repeat(arity) + ")"),
                    (arity == 1 ? "one " : "two of ") + view.getName());
            if (!Type.getReturnType(method.desc).equals(Type.BOOLEAN_TYPE)) {
                throw found.returnsWrongType(method, "boolean");
            }
            return found.name();
        }
    }

    /** Whether {@code text} names a method, and not a class alone. */
    static boolean isIn(String text) {
        return text.contains("#") || text.contains("::");
    }

    /**
     * Reads {@code CLASS#METHOD}, a public static method without parameters; or {@code CLASS}, for each such method that
     * it declares, in their order. None of the user's code runs.
     */
    public static List<MethodName> programs(String option, String text, ClassFiles files) {
        if (isIn(text)) {
            UserMethod found = new UserMethod(option, text, files);
            found.taking(List.of("()"), "no arguments");
            return List.of(found.name());
        }
        UserClass owner = UserClass.find(option, text, files);
        List<MethodName> programs = owner.methods().stream()
                .filter(method -> UserClass.isPublicStatic(method)
                        && method.desc.startsWith("()")
                        && !method.name.equals("<clinit>"))
                .map(method -> new MethodName(owner.name(), method.name))
                .toList();
        if (programs.isEmpty()) {
            throw owner.mistake(owner.name() + " declares no public static method without parameters");
        }
        return programs;
    }

    /** The class as class files name it, such as {@code com/acme/Pools}. */
    public String internalName() {
        return className.replace('.', '/');
    }

    @Override
    public String toString() {
        return className + "#" + method;
    }
}
