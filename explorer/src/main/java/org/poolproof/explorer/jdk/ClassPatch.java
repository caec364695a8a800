package org.poolproof.explorer.jdk;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** What {@code Class} would keep in caches, which every state would then have to hold. */
final class ClassPatch {
    private ClassPatch() {}

    /** Made at first use. */
    private static final class Modules {
        static final Module UNNAMED = Jvm.allocate(Module.class);
        static final Module JDK = Jvm.allocate(Module.class);

        static {
            setName(JDK, "java.base");
        }
    }

    @Real("java/lang/Module.name")
    private static native void setName(Module module, String name);

    @Real("jdk/internal/reflect/ReflectionFactory.getReflectionFactory()Ljdk/internal/reflect/ReflectionFactory;")
    private static native Object factory();

    public static Object getReflectionFactory() {
        return factory();
    }

    public static Module getModule(Class<?> type) {
        return Jvm.isOfTheJdk(type) ? Modules.JDK : Modules.UNNAMED;
    }

    /** The JDK's loaders keep the packages, and there are none here. */
    @SuppressWarnings("DoNotCallSuggester") // It is a patch.
    public static Package getPackage(Class<?> type) {
        throw Vm.unsupported("the Package of a class");
    }

    public static @Nullable ClassLoader getClassLoader(Class<?> type) {
        return Jvm.isOfTheJdk(type) ? null : ClassLoaderPatch.getSystemClassLoader();
    }

    public static @Nullable ClassLoader getClassLoader0(Class<?> type) {
        return getClassLoader(type);
    }

    public static Object @Nullable [] getEnumConstantsShared(Class<?> type) {
        return type.isEnum() ? Jvm.values(type) : null;
    }

    public static Map<String, Object> enumConstantDirectory(Class<?> type) {
        if (!type.isEnum()) {
            throw new IllegalArgumentException(type.getName() + " is not an enum class");
        }
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : Jvm.values(type)) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        return constants;
    }

    @SuppressWarnings("deprecation") // It is what is patched.
    public static Object newInstance(Class<?> type) throws Throwable {
        try {
            return ConstructorPatch.newInstance(type.getDeclaredConstructor(), new Object[0]);
        } catch (java.lang.reflect.InvocationTargetException thrown) {
            throw Objects.requireNonNull(thrown.getCause());
        } catch (NoSuchMethodException missing) {
            throw new InstantiationException(type.getName());
        }
    }
}
