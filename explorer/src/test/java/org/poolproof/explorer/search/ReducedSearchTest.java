package org.poolproof.explorer.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.explorer.vm.Reductions.Way;
import org.poolproof.explorer.vm.Subject;

/** Programs that are wrong in just the runs that a careless reduction would lose. */
class ReducedSearchTest {
    private static final Searches SEARCHES = new Searches(ReducedSearchTest.class.getClassLoader());

    static final class Programs {
        static final AtomicInteger word = new AtomicInteger();
        static volatile int flag;
        static volatile Thread registered;
        static int plain;

        static void start(Runnable body) {
            new Thread(body).start();
        }

        static void require(boolean holds) {
            if (!holds) {
                throw new AssertionError();
            }
        }

        static void add(int change) {
            int seen;
            do {
                seen = word.get();
            } while (!word.compareAndSet(seen, seen + change));
        }

        static void block() {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }

        static void twoReadersAheadOfOneWrite() {
            Runnable reader = () -> {
                if (flag == 0 && flag == 1) {
                    require(word.incrementAndGet() < 2);
                }
            };
            start(reader);
            start(reader);
            flag = 1;
        }

        static void hangAfterAStaleRead() {
            start(() -> {
                if (flag == 0 && flag == 1) {
                    block();
                }
            });
            flag = 1;
        }

        static void spinAfterAStaleRead() {
            start(() -> {
                if (flag == 0) {
                    while (flag == 1) {}
                }
            });
            flag = 1;
        }

        static void casThatIsStarvedForEver() {
            start(() -> {
                add(0);
                flag = 1;
            });
            while (flag == 0) {
                word.set(1);
                word.set(2);
            }
        }

        /** From 0 to 1 it is a plain retry. Only a thread that still holds the 0 when it finds a 2 goes wrong. */
        static void retryThatRemembers() {
            start(() -> {
                while (true) {
                    int first = word.get();
                    int second = word.get();
                    require(first != 0 || second != 2);
                    if (first == second) {
                        return;
                    }
                }
            });
            word.set(1);
            word.set(2);
        }

        /** The CAS is only ever beside the plain read once it is sure to fail. */
        static void raceWithAFailingCas() {
            start(() -> {
                for (int seen; (seen = word.get()) != 5 && !word.compareAndSet(seen, 7); ) {}
            });
            if (word.compareAndSet(0, 5)) {
                plain = word.getPlain();
            }
        }

        /** A random walk seldom gets to the look at the flag. */
        static void rareLookAtAnInterrupt() {
            // What is made before the first thread starts is never erased.
            start(() -> {});
            start(() -> {
                registered = Thread.currentThread();
                registered = null;
                for (int round = 1; round <= 8; round++) {
                    if (flag != round) {
                        return;
                    }
                }
                require(!Thread.interrupted());
            });
            Thread thread = registered;
            if (thread != null) {
                thread.interrupt();
            }
            thread = null;
            for (int round = 1; round <= 8; round++) {
                flag = round;
            }
        }

        static final class Box {
            volatile int value;
        }

        static void objectThatIsSharedAgain() {
            AtomicReference<Box> first = new AtomicReference<>();
            AtomicReference<Box> second = new AtomicReference<>();
            start(() -> {
                if (flag == 1) {
                    second.set(first.getAndSet(null));
                }
            });
            start(() -> {
                Box box = second.get();
                require(box == null || box.value == 0);
            });
            first.set(new Box());
            first.get().value = 1;
            flag = 1;
        }

        static void counters() {
            for (int i = 0; i < 3; i++) {
                start(() -> {
                    registered = Thread.currentThread();
                    word.updateAndGet(count -> count + 1);
                    Thread thread = registered;
                    registered = null;
                    if (thread != null) {
                        thread.interrupt();
                    }
                    add(-1);
                    require(word.get() >= 0);
                });
            }
        }

        static void countersWithALateFault() {
            counters();
            require(!(word.get() == 3 && word.get() == 1 && word.get() == 0));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "twoReadersAheadOfOneWrite, no-exception",
        "hangAfterAStaleRead, no-deadlock",
        "spinAfterAStaleRead, ends",
        "casThatIsStarvedForEver, ends",
        "retryThatRemembers, no-exception",
        "raceWithAFailingCas, no-data-race",
        "rareLookAtAnInterrupt, no-exception",
        "objectThatIsSharedAgain, no-exception"
    })
    void faultIsFoundWithAndWithoutTheReductions(String program, String violated) {
        World world = violated.equals("no-data-race")
                ? Searches.AS_IF_LARGE.withMemory(Subject.Memory.RACE_FREE)
                : Searches.AS_IF_LARGE;
        assertThat(search(program, world.without(Way.DEFERRED_READS)).violated())
                .containsExactly(violated);
        assertThat(search(program, world).violated()).containsExactly(violated);
    }

    @Test
    void eachSavesStates() {
        long reduced = search("counters", Searches.AS_IF_LARGE).count();
        for (Way way : List.of(Way.DEFERRED_READS, Way.FORGOTTEN_RETRIES, Way.DEAD_FIELDS)) {
            Check other = search("counters", Searches.AS_IF_LARGE.without(way));
            assertThat(other.verdict()).isEqualTo(Verdict.EXHAUSTED);
            assertThat(other.count()).as(way.label()).isGreaterThan(reduced);
        }
    }

    @ParameterizedTest
    @CsvSource({"counters, true", "counters, false", "countersWithALateFault, true", "countersWithALateFault, false"})
    void resultIsTheSameOnAnyNumberOfCores(String program, boolean defers) {
        World world = defers ? Searches.AS_IF_LARGE : Searches.AS_IF_LARGE.without(Way.DEFERRED_READS);
        Check alone = search(program, world.with(world.tactics().onCores(1)));
        assertThat(alone.count()).isGreaterThan(500);
        for (int cores : List.of(2, 5)) {
            assertThat(search(program, world.with(world.tactics().onCores(cores))))
                    .usingRecursiveComparison()
                    .ignoringFields("seconds")
                    .isEqualTo(alone);
        }
    }

    @Test
    void faultBeyondThePlainSearchStillHasItsSteps() {
        Check shortest = search("countersWithALateFault", Searches.AS_IF_LARGE.without(Way.DEFERRED_READS));
        Check check =
                SEARCHES.of(Programs.class, "countersWithALateFault", Searches.AS_IF_LARGE, shortest.count() * 4 / 5);
        assertThat(check.violated()).as(check.reason()).containsExactly("no-exception");
        assertThat(check.trace().steps()).isNotEmpty();
        assertThat(check.notes()).anyMatch(note -> note.startsWith("A shorter counterexample may exist"));
    }

    private static Check search(String program, World world) {
        return SEARCHES.of(Programs.class, program, world, 500_000);
    }
}
