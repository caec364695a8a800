package org.poolproof.checker.explore;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.UserPool;
import org.poolproof.checker.explore.driver.UserPoolSurvey;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.search.Exploration;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Subject;

/**
 * What a user's pool is like once it is made. A size may be {@link UserPool#UNKNOWN}.
 *
 * @param engines how many executors with a core size and a maximum it is built from
 * @param hook whether it has one {@code terminated} hook to watch
 * @param word whether it has one word to watch
 */
record Survey(int engines, int core, int max, int queue, boolean coreTimeout, boolean hook, boolean word) {
    /** Stands for a pool that could not be made. Its scenario will meet the same trouble, and report it. */
    static final Survey UNKNOWN =
            new Survey(0, UserPool.UNKNOWN, UserPool.UNKNOWN, UserPool.UNKNOWN, true, false, false);

    private static final long MAX_STATES = 100_000;

    /** Null if the method throws {@code IllegalArgumentException}. */
    static @Nullable Survey of(UserPool pool, Classes classes, World world) {
        Subject subject = world.scenario(UserPoolSurvey.class, Map.of("pool", pool));
        SearchResult searched = new Exploration(subject, world.reductions(), null, MAX_STATES)
                .run(classes, (states, depth, bytes) -> null);
        if (searched.trace() == null || !searched.violated().contains(UserPoolSurvey.SURVEYED)) {
            return UNKNOWN;
        }
        String[] facts = searched.trace().summary().split(" ", -1);
        if (facts.length == 1) {
            return null;
        }
        return new Survey(
                Integer.parseInt(facts[0]),
                Integer.parseInt(facts[1]),
                Integer.parseInt(facts[2]),
                Integer.parseInt(facts[3]),
                Boolean.parseBoolean(facts[4]),
                Boolean.parseBoolean(facts[5]),
                Boolean.parseBoolean(facts[6]));
    }

    boolean hasSizes() {
        return core != UserPool.UNKNOWN && max != UserPool.UNKNOWN;
    }

    /** How many tasks it holds before it refuses one, as far as is known. */
    long room() {
        return hasSizes() && queue != UserPool.UNKNOWN ? (long) max + queue : Long.MAX_VALUE;
    }

    String sizes() {
        return "core size " + bound(core) + ", maximum " + bound(max) + " and queue capacity " + bound(queue);
    }

    private static String bound(int size) {
        return size == Integer.MAX_VALUE ? "unbounded" : size == UserPool.UNKNOWN ? "unknown" : Integer.toString(size);
    }
}
