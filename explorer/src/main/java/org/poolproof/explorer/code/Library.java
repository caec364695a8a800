package org.poolproof.explorer.code;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * What runs in place of what. Every name is an internal name, such as {@code java/lang/Thread}.
 *
 * @param models for a real class, the class whose instances may stand in for its own
 * @param patches for a real class, the class whose static methods replace those of the same name and parameters
 * @param scenarios how the names begin of classes that drive the code under check, and are no part of it
 * @param trusted how the names begin of classes that are taken to order memory as they document, like the JDK's concurrent ones
 * @param silenced how the names begin of classes whose methods are taken to do nothing, such as loggers
 */
public record Library(
        Map<String, String> models,
        Map<String, String> patches,
        List<String> scenarios,
        List<String> trusted,
        List<String> silenced) {
    private static final String OWN = "org/poolproof/explorer/";

    private static final List<String> TEST_FRAMEWORKS =
            List.of("org/assertj/", "org/hamcrest/", "org/junit/", "org/opentest4j/", "org/testng/");

    public static final Library STANDARD = new Library(
                    named(
                            OWN + "model/",
                            "Model",
                            "java/util/HashSet",
                            "java/util/concurrent/ArrayBlockingQueue",
                            "java/util/concurrent/CountDownLatch",
                            "java/util/concurrent/LinkedBlockingQueue",
                            "java/util/concurrent/Semaphore",
                            "java/util/concurrent/SynchronousQueue",
                            "java/util/concurrent/atomic/LongAdder",
                            "java/util/concurrent/locks/ReentrantLock"),
                    named(
                            OWN + "jdk/",
                            "Patch",
                            "java/lang/Class",
                            "java/lang/ClassLoader",
                            "java/lang/ClassValue",
                            "java/lang/Object",
                            "java/lang/System",
                            "java/lang/Thread",
                            "java/lang/ThreadGroup",
                            "java/lang/Throwable",
                            "java/lang/invoke/MethodHandle",
                            "java/lang/invoke/MethodHandles",
                            "java/lang/invoke/MethodHandles$Lookup",
                            "java/lang/reflect/Constructor",
                            "java/lang/reflect/Field",
                            "java/lang/reflect/Method",
                            "java/text/DecimalFormatSymbols",
                            "java/text/MessageFormat",
                            "java/util/ServiceLoader",
                            "java/util/UUID",
                            "java/util/concurrent/ForkJoinPool",
                            "jdk/internal/misc/Unsafe"),
                    List.of(OWN + "guest/", OWN + "driver/"),
                    List.of(),
                    List.of("java/lang/System$Logger", "java/util/logging/", "sun/util/logging/"))
            .withOnePatch(
                    OWN + "jdk/DateFormatPatch",
                    "java/text/DateFormatSymbols",
                    "java/text/NumberFormat",
                    "java/text/SimpleDateFormat",
                    "java/util/Calendar",
                    "java/util/TimeZone");

    private Library withOnePatch(String patch, String... reals) {
        Map<String, String> more = new HashMap<>(patches);
        List.of(reals).forEach(real -> more.put(real, patch));
        return new Library(models, Map.copyOf(more), scenarios, trusted, silenced);
    }

    public Library withModel(String real, Class<?> model) {
        return new Library(with(models, real, model), patches, scenarios, trusted, silenced);
    }

    public Library withPatch(String real, Class<?> patch) {
        return new Library(models, with(patches, real, patch), scenarios, trusted, silenced);
    }

    /** The classes in the package of {@code member} are scenarios too. */
    public Library withScenarios(Class<?> member) {
        return new Library(models, patches, plus(scenarios, List.of(member.getPackageName() + ".")), trusted, silenced);
    }

    /** Each of {@code prefixes} may be written with dots. */
    public Library withSilenced(List<String> prefixes) {
        return new Library(models, patches, scenarios, trusted, plus(silenced, prefixes));
    }

    public Library withTrusted(List<String> prefixes) {
        return new Library(models, patches, scenarios, plus(trusted, prefixes), silenced);
    }

    public boolean trusts(String className) {
        return beginsWithAny(className, trusted);
    }

    /** Whether the class belongs to a test framework. It runs like any other, but a trace stays out of it. */
    public static boolean asserts(String className) {
        return beginsWithAny(className, TEST_FRAMEWORKS);
    }

    public boolean silences(String className) {
        return beginsWithAny(className, silenced);
    }

    GuestClass.Origin originOf(String className) {
        if (beginsWithAny(className, List.of(OWN + "model/", OWN + "jdk/"))
                || className.equals(OWN + "Explore")
                || models.containsValue(className)
                || patches.containsValue(className)) {
            return GuestClass.Origin.STAND_IN;
        }
        if (beginsWithAny(className, scenarios)) {
            return GuestClass.Origin.SCENARIO;
        }
        return beginsWithAny(className, List.of("java/", "jdk/", "sun/", "com/sun/management/", "javax/management/"))
                ? GuestClass.Origin.JDK
                : GuestClass.Origin.USER;
    }

    private static boolean beginsWithAny(String name, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static Map<String, String> named(String prefix, String suffix, String... reals) {
        Map<String, String> names = new HashMap<>();
        for (String real : reals) {
            names.put(
                    real, prefix + real.substring(Math.max(real.lastIndexOf('/'), real.lastIndexOf('$')) + 1) + suffix);
        }
        return Map.copyOf(names);
    }

    private static Map<String, String> with(Map<String, String> names, String real, Class<?> standIn) {
        Map<String, String> more = new HashMap<>(names);
        more.put(real.replace('.', '/'), Type.getInternalName(standIn));
        return Map.copyOf(more);
    }

    private static List<String> plus(List<String> prefixes, List<String> more) {
        return Stream.concat(prefixes.stream(), more.stream().map(name -> name.replace('.', '/')))
                .toList();
    }
}
