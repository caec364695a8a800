package org.poolproof.checks.run;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The overloads that a {@code CLASS#METHOD} names, read from class files. Each mistake is a {@link UsageException}. */
final class UserMethod {
    private static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

    private final String option;
    private final ClassFiles files;
    private final MethodName name;
    private final List<MethodNode> overloads;

    private UserMethod(String option, ClassFiles files, MethodName typed) {
        this.option = option;
        this.files = files;
        ClassNode owner = read(locate(typed));
        name = new MethodName(owner.name.replace('/', '.'), typed.method());
        overloads = owner.methods.stream()
                .filter(method -> method.name.equals(typed.method()))
                .toList();
        if (overloads.isEmpty()) {
            String offered = owner.methods.stream()
                    .filter(UserMethod::isPublicStatic)
                    .map(method -> method.name)
                    .distinct()
                    .limit(10)
                    .collect(Collectors.joining(", "));
            throw mistake(name.className() + " declares no method '" + name.method() + "'"
                    + (offered.isEmpty() ? "" : "; its public static methods include " + offered));
        }
    }

    static UserMethod find(String option, String text, ClassFiles files) {
        return new UserMethod(option, files, MethodName.parse(option, text));
    }

    MethodName name() {
        return name;
    }

    /** The overload with the first of {@code parameterLists}, each a descriptor's bracketed part, that has one. */
    MethodNode taking(List<String> parameterLists, String inWords) {
        List<MethodNode> fitting = parameterLists.stream()
                .flatMap(parameters -> overloads.stream().filter(method -> method.desc.startsWith(parameters)))
                .toList();
        if (fitting.isEmpty()) {
            String taken = Stream.of(Type.getArgumentTypes(overloads.get(0).desc))
                    .map(Type::getClassName)
                    .collect(Collectors.joining(", ", "(", ")"));
            throw mistake(name + " must take " + inWords + ", but takes " + taken);
        }
        return fitting.stream()
                .filter(UserMethod::isPublicStatic)
                .findFirst()
                .orElseThrow(() -> mistake(name + " must be public and static"));
    }

    UsageException returnsWrongType(MethodNode method, String expected) {
        return mistake(name + " must return " + expected + ", but returns "
                + Type.getReturnType(method.desc).getClassName());
    }

    boolean isSubtype(String type, String ancestor) {
        if (type.equals(ancestor)) {
            return true;
        }
        ClassNode node = read(type);
        return Stream.concat(Stream.ofNullable(node.superName), node.interfaces.stream())
                .anyMatch(parent -> isSubtype(parent, ancestor));
    }

    /** People write a nested class as they do in source, {@code Outer.Inner}. */
    private String locate(MethodName typed) {
        StringBuilder candidate = new StringBuilder(typed.internalName());
        while (files.find(candidate.toString()) == null) {
            int slash = candidate.lastIndexOf("/");
            if (slash < 0) {
                return typed.internalName();
            }
            candidate.setCharAt(slash, '$');
        }
        return candidate.toString();
    }

    private ClassNode read(String internalName) {
        String className = internalName.replace('/', '.');
        byte[] bytes = files.find(internalName);
        if (bytes == null) {
            throw mistake("class " + className + " was not found; give its jar or folder with --class-path");
        }
        ClassNode node = new ClassNode();
        try {
            new ClassReader(bytes).accept(node, ClassReader.SKIP_CODE);
        } catch (RuntimeException e) {
            // ASM trusts its input, and fails in any way on a damaged file.
            throw mistake("the class file of " + className + " is corrupt");
        }
        if (!node.name.equals(internalName)) {
            throw mistake("the class file of " + className + " holds " + node.name.replace('/', '.')
                    + "; give that full name, and the root of its packages as --class-path");
        }
        return node;
    }

    private static boolean isPublicStatic(MethodNode method) {
        return (method.access & PUBLIC_STATIC) == PUBLIC_STATIC;
    }

    private UsageException mistake(String what) {
        return new UsageException(option + ": " + what);
    }
}
