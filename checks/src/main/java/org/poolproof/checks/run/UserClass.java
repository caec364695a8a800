package org.poolproof.checks.run;

import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A class that an option names, read from class files. None of its code runs. Each mistake is a {@link UsageException}. */
public final class UserClass {
    private static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

    private final String option;
    private final ClassFiles files;
    private final ClassNode node;

    private UserClass(String option, String typed, ClassFiles files) {
        this.option = option;
        this.files = files;
        node = read(locate(typed));
    }

    /** Finds the class that {@code text}, which was given to {@code option}, names: {@code a.Outer.Inner}, {@code a.Outer$Inner} or {@code a/Outer.class}. */
    public static UserClass find(String option, String text, ClassFiles files) {
        String typed = text.strip().replace('/', '.');
        if (!typed.matches("[^.#\\s]+(\\.[^.#\\s]+)*")) {
            throw new UsageException(
                    option + " takes the name of a class, such as com.acme.Counter, not '" + text + "'");
        }
        return new UserClass(option, typed, files);
    }

    /** The binary name, with {@code $} before a nested class. */
    public String name() {
        return node.name.replace('/', '.');
    }

    /** The class as class files name it, such as {@code com/acme/Pools}. */
    public String internalName() {
        return node.name;
    }

    List<MethodNode> methods() {
        return node.methods;
    }

    static boolean isPublicStatic(MethodNode method) {
        return (method.access & (PUBLIC_STATIC | Opcodes.ACC_SYNTHETIC)) == PUBLIC_STATIC;
    }

    /** People write a nested class as they do in source, and let the shell complete the name of a file. */
    private String locate(String typed) {
        for (String name : List.of(typed, typed.replaceFirst("\\.(class|java)$", ""))) {
            StringBuilder candidate = new StringBuilder(name.replace('.', '/'));
            while (true) {
                if (files.find(candidate.toString()) != null) {
                    return candidate.toString();
                }
                int slash = candidate.lastIndexOf("/");
                if (slash < 0) {
                    break;
                }
                candidate.setCharAt(slash, '$');
            }
        }
        return typed.replace('.', '/');
    }

    boolean isSubtype(String type, String ancestor) {
        if (type.equals(ancestor)) {
            return true;
        }
        ClassNode found = read(type);
        return Stream.concat(Stream.ofNullable(found.superName), found.interfaces.stream())
                .anyMatch(parent -> isSubtype(parent, ancestor));
    }

    private ClassNode read(String internalName) {
        return declarations(option, internalName, files);
    }

    /** A class without its code. If that cannot be had, the {@link UsageException} blames {@code option}. */
    public static ClassNode declarations(String option, String internalName, ClassFiles files) {
        String className = internalName.replace('/', '.');
        byte[] bytes = files.find(internalName);
        if (bytes == null) {
            throw new UsageException(
                    option + ": class " + className + " was not found; give its jar or folder with --class-path");
        }
        ClassNode found = new ClassNode();
        try {
            new ClassReader(bytes).accept(found, ClassReader.SKIP_CODE);
        } catch (RuntimeException e) {
            // ASM trusts its input, and fails in any way on a damaged file.
            throw new UsageException(option + ": the class file of " + className + " is corrupt");
        }
        if (!found.name.equals(internalName)) {
            throw new UsageException(
                    option + ": the class file of " + className + " holds " + found.name.replace('/', '.')
                            + "; give that full name, and the root of its packages as --class-path");
        }
        return found;
    }

    UsageException mistake(String what) {
        return new UsageException(option + ": " + what);
    }
}
