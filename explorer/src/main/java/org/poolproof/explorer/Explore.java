package org.poolproof.explorer;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What the code that is explored can ask of the explorer. */
public final class Explore {
    private Explore() {}

    /**
     * Makes a free choice: the search goes on with each of the values. On a real JVM it is a random one.
     *
     * @param <T> the type of the values
     * @param values at least one
     * @return one of them
     */
    @SafeVarargs
    public static <T> T choose(T... values) {
        if (values.length == 0) {
            throw new IllegalArgumentException("there is nothing to choose from");
        }
        return values[index(values.length)];
    }

    private static int index(int count) {
        return ThreadLocalRandom.current().nextInt(count);
    }

    /**
     * Adds to the set of outcomes that the result gives. On a real JVM it does nothing.
     *
     * @param parts whose texts, joined by a comma and a space, are the outcome
     */
    public static void outcome(@Nullable Object... parts) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < parts.length; i++) {
            text.append(i == 0 ? "" : ", ").append(parts[i]);
        }
        report(text.toString());
    }

    @SuppressWarnings("UnusedVariable") // The explorer takes it.
    private static void report(String outcome) {}
}
