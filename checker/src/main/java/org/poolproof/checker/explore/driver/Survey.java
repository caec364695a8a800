package org.poolproof.checker.explore.driver;

import java.util.Locale;
import java.util.Optional;
import java.util.Scanner;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.search.Exploration;
import org.poolproof.explorer.search.SearchResult;
import org.poolproof.explorer.search.World;

/**
 * What a user's pool is like once it is made. A size may be {@link UserPool#UNKNOWN}.
 *
 * @param hook whether it has one {@code terminated} hook to watch
 * @param word whether it has one word to watch
 */
public record Survey(int core, int max, int queue, boolean coreTimeout, boolean hook, boolean word) {
    /** Stands for a pool that could not be made. Its scenario will meet the same trouble, and report it. */
    public static final Survey UNKNOWN =
            new Survey(UserPool.UNKNOWN, UserPool.UNKNOWN, UserPool.UNKNOWN, true, false, false);

    private static final long MAX_STATES = 100_000;
    private static final String SURVEYED = "surveyed";
    private static final String REFUSED = "refused";

    /** Makes the pool, and ends the search at once with the components of its survey. */
    public static final class Surveyor extends Program {
        @Override
        public void setUp() throws Exception {
            UserPool given = Vm.given(UserPool.class);
            try {
                tell(new UserPoolParts(given), UserPoolParts.word(given) != null);
            } catch (IllegalArgumentException e) {
                Vm.fail(REFUSED, "");
            }
        }

        @Ghost
        private static void tell(UserPoolParts parts, boolean hasWord) {
            Vm.fail(
                    SURVEYED,
                    "%s %s %s %s %s %s ",
                    parts.core(),
                    parts.max(),
                    parts.capacity(),
                    parts.coreMayTimeOut(),
                    parts.hasHook(),
                    hasWord);
        }

        @Override
        public boolean waitMustEnd() {
            return true;
        }
    }

    /** Empty if the method throws {@code IllegalArgumentException}. */
    public static Optional<Survey> of(UserPool pool, Classes classes, World world) {
        SearchResult searched = new Exploration(
                        world.scenario(Surveyor.class, pool), world.reductions(), null, MAX_STATES)
                .run(classes, (states, depth, bytes) -> null);
        if (searched.trace() == null || !searched.violated().contains(SURVEYED)) {
            return searched.violated().contains(REFUSED) ? Optional.empty() : Optional.of(UNKNOWN);
        }
        Scanner facts = new Scanner(searched.trace().summary()).useLocale(Locale.ROOT);
        return Optional.of(new Survey(
                facts.nextInt(),
                facts.nextInt(),
                facts.nextInt(),
                facts.nextBoolean(),
                facts.nextBoolean(),
                facts.nextBoolean()));
    }

    public boolean hasSizes() {
        return core != UserPool.UNKNOWN && max != UserPool.UNKNOWN;
    }

    /** How many tasks it holds before it refuses one, as far as is known. */
    public long room() {
        return hasSizes() && queue != UserPool.UNKNOWN ? (long) max + queue : Long.MAX_VALUE;
    }

    public String sizes() {
        return "core size " + bound(core) + ", maximum " + bound(max) + " and queue capacity " + bound(queue);
    }

    private static String bound(int size) {
        return size == Integer.MAX_VALUE ? "unbounded" : size == UserPool.UNKNOWN ? "unknown" : Integer.toString(size);
    }
}
