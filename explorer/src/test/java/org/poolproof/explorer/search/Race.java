package org.poolproof.explorer.search;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.explorer.Explore;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.Library;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.explorer.vm.Reductions.Way;

/** A small program of two threads that runs both under the explorer and, with the real library, on this JVM. */
abstract class Race extends Program {
    /** Exactly the outcomes that its interleavings have. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Outcomes {
        String[] value();
    }

    final Thread one = new Thread(() -> act(true));
    final Thread two = new Thread(() -> act(false));
    Object a;
    Object b;

    abstract void first() throws Exception;

    /** The same as the first, unless it is overridden. */
    void second() throws Exception {
        first();
    }

    private void act(boolean first) {
        try {
            if (first) {
                first();
            } else {
                second();
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void setUp() {
        one.start();
        two.start();
    }

    public Object[] outcome() {
        return new Object[] {a, b};
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        super.atRest(marks, timersPending);
        if (marks.length == 0) {
            Explore.outcome(outcome());
        }
    }

    /** What the explorer does with a race, kept apart so that interpreting one never initialises it. */
    static final class Runs {
        static final Classes CLASSES = new Classes(new ClassFiles(List.of()), Library.STANDARD);

        static final List<Reductions> COMBINATIONS = List.of(
                Reductions.ALL,
                Reductions.ALL.without(Way.SYMMETRY),
                Reductions.ALL.without(Way.MERGED_STEPS),
                Reductions.ALL.without(Way.IGNORED_STATISTICS),
                Reductions.ALL.without(Way.DEFERRED_READS),
                Reductions.ALL.without(Way.FORGOTTEN_RETRIES),
                Reductions.ALL.without(Way.SYMMETRY, Way.MERGED_STEPS, Way.IGNORED_STATISTICS, Way.DEFERRED_READS));

        private Runs() {}

        static SearchResult explore(Class<? extends Program> race, Reductions reductions) {
            return new Exploration(World.DEFAULT.scenario(race), reductions, null, 500_000)
                    .run(CLASSES, (states, depth, bytes) -> null);
        }

        static String forReal(Class<? extends Race> type) throws Exception {
            Race race = type.getDeclaredConstructor().newInstance();
            race.setUp();
            race.one.join();
            race.two.join();
            return Arrays.stream(race.outcome()).map(String::valueOf).collect(Collectors.joining(", "));
        }

        static List<Class<? extends Race>> in(Class<?> catalogue) {
            return Arrays.stream(catalogue.getDeclaredClasses())
                    .filter(type -> type.isAnnotationPresent(Outcomes.class))
                    .<Class<? extends Race>>map(type -> type.asSubclass(Race.class))
                    .toList();
        }
    }
}
