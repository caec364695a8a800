package org.poolproof.explorer.jdk;

import java.io.PrintStream;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Replaces;
import org.poolproof.explorer.guest.Vm;

/** The standard streams, the properties and the environment. */
final class SystemPatch {
    private static final String UNSET =
            "These system properties and environment variables were asked for, and were not set: %s.";

    private SystemPatch() {}

    /** Made at first use. */
    private static final class Given {
        static final Properties PROPERTIES = new Properties();

        static {
            String[] given = Jvm.properties();
            for (int i = 0; i < given.length; i += 2) {
                PROPERTIES.setProperty(given[i], given[i + 1]);
            }
        }
    }

    @Real("java/lang/System.out")
    private static native void storeOut(PrintStream out);

    @Real("java/lang/System.err")
    private static native void storeErr(PrintStream err);

    public static void setOut0(PrintStream out) {
        storeOut(out);
    }

    public static void setErr0(PrintStream err) {
        storeErr(err);
    }

    @Replaces("<clinit>")
    public static void initialise() {
        setOut0(Jvm.allocate(Console.class));
        setErr0(Jvm.allocate(Console.class));
    }

    public static Properties getProperties() {
        return Given.PROPERTIES;
    }

    public static @Nullable String getProperty(String key) {
        String value = Given.PROPERTIES.getProperty(key);
        if (value == null && !Jvm.isBooting()) {
            Vm.note(UNSET, key);
        }
        return value;
    }

    public static String getProperty(String key, String otherwise) {
        String value = getProperty(key);
        return value != null ? value : otherwise;
    }

    public static @Nullable Object setProperty(String key, String value) {
        return Given.PROPERTIES.setProperty(key, value);
    }

    public static @Nullable Object clearProperty(String key) {
        return Given.PROPERTIES.remove(key);
    }

    public static @Nullable String getenv(String name) {
        Vm.note(UNSET, name);
        return null;
    }

    public static Map<String, String> getenv() {
        Vm.note("The environment was empty.");
        return Map.of();
    }

    public static String lineSeparator() {
        return "\n";
    }
}
