package org.poolproof.checker.explore;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.Classes;
import org.poolproof.checker.explore.driver.UserPoolSurvey;
import org.poolproof.checker.explore.search.Exploration;
import org.poolproof.checker.explore.search.Finding;

/**
 * What a user's pool is like once it is made.
 *
 * @param engines how many executors with a core size and a maximum it is built from
 * @param hook whether it has one {@code terminated} hook to watch
 */
record Survey(int engines, int core, int max, int queue, boolean coreTimeout, boolean hook) {
    /** Stands for a pool that could not be made. Its scenario will meet the same trouble, and report it. */
    static final Survey UNKNOWN = new Survey(0, 0, Integer.MAX_VALUE, Scenario.UNBOUNDED, true, false);

    /** Null if the method throws {@code IllegalArgumentException}. */
    static @Nullable Survey of(Map<String, Object> settings, Classes classes) {
        Finding finding =
                Exploration.of(UserPoolSurvey.class.getName(), settings).run(classes, (states, depth, bytes) -> null);
        if (finding.outcomes().isEmpty()) {
            return UNKNOWN;
        }
        String[] facts = finding.outcomes().iterator().next().split(", ", -1);
        if (facts[0].isEmpty()) {
            return null;
        }
        return new Survey(
                Integer.parseInt(facts[0]),
                Integer.parseInt(facts[1]),
                Integer.parseInt(facts[2]),
                Integer.parseInt(facts[3]),
                Boolean.parseBoolean(facts[4]),
                Boolean.parseBoolean(facts[5]));
    }

    /** How many tasks it holds before it refuses one. */
    long room() {
        return (long) max + queue;
    }

    String sizes() {
        return "core size " + core + ", maximum " + bound(max) + " and queue capacity " + bound(queue);
    }

    private static String bound(int size) {
        return size == Integer.MAX_VALUE ? "unbounded" : Integer.toString(size);
    }
}
