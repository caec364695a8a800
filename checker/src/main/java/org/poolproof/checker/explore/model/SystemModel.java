package org.poolproof.checker.explore.model;

import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Ghost;
import org.poolproof.checker.explore.guest.Vm;

/** {@code System}, with no properties, no security manager, and the program's clock. */
final class SystemModel {
    public static final PrintStream out = silent();
    public static final PrintStream err = out;

    private SystemModel() {}

    @SuppressWarnings({"NullAway", "DefaultCharset"}) // No method of PrintStream does anything here.
    private static PrintStream silent() {
        return new PrintStream((OutputStream) null);
    }

    @Ghost
    public static long nanoTime() {
        return Vm.program().nanoTime();
    }

    public static long currentTimeMillis() {
        return Vm.unknown("the time of day");
    }

    public static native int identityHashCode(@Nullable Object object);

    @SuppressWarnings("removal") // JDK 17's pool asks for it.
    public static @Nullable SecurityManager getSecurityManager() {
        return null;
    }

    public static @Nullable String getProperty(String key) {
        return null;
    }

    public static String getProperty(String key, String otherwise) {
        return otherwise;
    }

    public static @Nullable String getenv(String name) {
        return null;
    }

    public static native System.Logger getLogger(String name);

    public static String lineSeparator() {
        return Vm.text();
    }

    /** One element at a time, since a real copy is not indivisible either. */
    public static void arraycopy(Object source, int from, Object target, int to, int length) {
        if ((from | to | length) < 0 || length > lengthOf(source) - from || length > lengthOf(target) - to) {
            throw new ArrayIndexOutOfBoundsException();
        }
        boolean backwards = source == target && from < to;
        for (int i = 0; i < length; i++) {
            int offset = backwards ? length - 1 - i : i;
            copy(source, from + offset, target, to + offset);
        }
    }

    private static int lengthOf(Object array) {
        if (array instanceof Object[] objects) {
            return objects.length;
        }
        if (array instanceof int[] ints) {
            return ints.length;
        }
        if (array instanceof long[] longs) {
            return longs.length;
        }
        throw Vm.unsupported("a copy of an array of something other than objects, ints or longs");
    }

    private static void copy(Object source, int from, Object target, int to) {
        if (source instanceof int[] ints) {
            ((int[]) target)[to] = ints[from];
        } else if (source instanceof long[] longs) {
            ((long[]) target)[to] = longs[from];
        } else {
            ((Object[]) target)[to] = ((Object[]) source)[from];
        }
    }
}
