package org.poolproof.checks.run;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checks.result.Layer;

/**
 * Which pool is checked.
 *
 * @param label what {@code --pool} takes to name it
 * @param factory the public static method that makes a user's pool, in a class that need not be public; null for ours
 *     and the JDK's
 * @param descriptor the factory's descriptor, such as {@code (III)Ljava/util/concurrent/ExecutorService;}
 * @param isService whether the factory declares an {@code ExecutorService}; if not, it is a plain {@code Executor}
 */
public record PoolSpec(
        String label,
        @Nullable MethodName factory,
        @Nullable String descriptor,
        boolean isService) {
    public static final PoolSpec POOLPROOF = new PoolSpec("poolproof", null, null, true);
    public static final PoolSpec JDK = new PoolSpec("jdk", null, null, true);

    private static final String SIZES = "(III)";

    /**
     * Reads {@code poolproof}, {@code jdk} or {@code CLASS#METHOD}, and makes sure that the method can make a pool. Of
     * two overloads, the one that takes sizes is chosen. None of the user's code runs.
     */
    public static PoolSpec parse(String text, List<Path> classPath) {
        if (MethodName.isIn(text)) {
            return ofFactory(text, classPath);
        }
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "poolproof" -> POOLPROOF;
            case "jdk" -> JDK;
            default -> throw new UsageException("--pool takes poolproof, jdk or CLASS#METHOD, not '" + text + "'");
        };
    }

    private static PoolSpec ofFactory(String text, List<Path> classPath) {
        try (ClassFiles files = new ClassFiles(classPath)) {
            UserMethod found = new UserMethod("--pool", text, files);
            MethodNode method = found.taking(List.of(SIZES, "()"), "no arguments or (int core, int max, int queue)");
            if (!found.returns(method, Executor.class)) {
                throw found.returnsWrongType(method, "an Executor or an ExecutorService");
            }
            return new PoolSpec(
                    found.name().toString(), found.name(), method.desc, found.returns(method, ExecutorService.class));
        }
    }

    /** Whether the pool can be made with any core size, maximum and queue capacity. If not, it has its own. */
    public boolean takesSizes() {
        return descriptor == null || descriptor.startsWith(SIZES);
    }

    /** The options that name this pool in a command; none for ours. */
    public List<String> arguments() {
        return equals(POOLPROOF) ? List.of() : List.of("--pool", label);
    }

    /** The command that runs the check called {@code name}, of {@code layer}, on this pool again. */
    public List<String> repeat(Layer layer, String name) {
        return Stream.of(List.of(layer.label()), arguments(), List.of("--only", name))
                .flatMap(List::stream)
                .toList();
    }

    /** Whether a method of the user's makes the pool. */
    public boolean isUsers() {
        return factory != null;
    }

    /** Loads the class of the user's method, on this JVM's class path. */
    public Method loadFactory() throws ReflectiveOperationException {
        if (factory == null) {
            throw new IllegalStateException(label + " is made by no method of the user's");
        }
        Class<?>[] sizes = takesSizes() ? new Class<?>[] {int.class, int.class, int.class} : new Class<?>[0];
        Method method = Class.forName(factory.className()).getDeclaredMethod(factory.method(), sizes);
        method.setAccessible(true);
        return method;
    }

    /** This pool as one word for a child JVM, where the user's libraries may hide those that {@link #parse} needs. */
    public String encode() {
        return isUsers() ? label + "|" + descriptor + "|" + isService : label;
    }

    /** Reads what {@link #encode} wrote. */
    public static PoolSpec decode(String word) {
        String[] parts = word.split("\\|", -1);
        return parts.length == 1
                ? parse(word, List.of())
                : new PoolSpec(
                        parts[0], MethodName.parse("--pool", parts[0]), parts[1], Boolean.parseBoolean(parts[2]));
    }
}
