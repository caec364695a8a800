package org.poolproof.checks.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * Which pool is checked.
 *
 * @param label what {@code --pool} takes to name it
 * @param factory the public static method that makes a user's pool, in a class that need not be public; null for ours
 *     and the JDK's
 * @param descriptor the factory's descriptor, such as {@code (III)Ljava/util/concurrent/ExecutorService;}
 */
public record PoolSpec(
        String label,
        @Nullable MethodName factory,
        @Nullable String descriptor) {
    public static final PoolSpec POOLPROOF = new PoolSpec("poolproof", null, null);
    public static final PoolSpec JDK = new PoolSpec("jdk", null, null);

    private static final String SIZES = "(III)";

    /**
     * Reads {@code poolproof}, {@code jdk} or {@code CLASS#METHOD}, and makes sure that the method can make a pool. Of
     * two overloads, the one that takes sizes is chosen. None of the user's code runs.
     */
    public static PoolSpec parse(String text, List<Path> classPath) {
        if (text.contains("#")) {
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
            UserMethod found = UserMethod.find("--pool", text, files);
            MethodNode method = found.taking(List.of(SIZES, "()"), "no arguments or (int core, int max, int queue)");
            Type returned = Type.getReturnType(method.desc);
            if (returned.getSort() != Type.OBJECT
                    || !found.isSubtype(returned.getInternalName(), Type.getInternalName(ExecutorService.class))) {
                throw found.returnsWrongType(method, "an ExecutorService");
            }
            return new PoolSpec(found.name().toString(), found.name(), method.desc);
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
}
