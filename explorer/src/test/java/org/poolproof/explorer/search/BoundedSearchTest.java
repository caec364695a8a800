package org.poolproof.explorer.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.poolproof.explorer.search.ReducedSearchTest.Programs.require;
import static org.poolproof.explorer.search.ReducedSearchTest.Programs.start;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Shard;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;

class BoundedSearchTest {
    private static final Searches SEARCHES = new Searches(BoundedSearchTest.class.getClassLoader());

    static final class Programs {
        static volatile int a;

        /** The first thread is preempted between its writes, and the second between its reads. */
        static void needsTwo() {
            start(() -> require(!(a == 1 && a == 2)));
            a = 1;
            a = 2;
        }

        static void right() {
            start(() -> require(!(a == 2 && a == 1)));
            a = 1;
            a = 2;
        }

        static void wide() {
            AtomicInteger sum = new AtomicInteger();
            for (int i = 0; i < 3; i++) {
                int own = i;
                start(() -> {
                    for (int round = 0; round < 8; round++) {
                        sum.set((3 * sum.get() + own) % 101);
                    }
                    require(sum.get() >= 0 && a == 0);
                });
            }
        }

        /** It takes many steps, but no preemption. */
        static void wideAndWrong() {
            wide();
            a = 1;
        }
    }

    @Test
    void faultIsFoundAtItsBoundAndNotBelow() {
        Result below = Explorer.of(Programs.class, "needsTwo").preemptions(1).run();
        assertThat(below.verdict()).isEqualTo(Result.Verdict.INCONCLUSIVE);
        assertThat(below.reason().orElseThrow()).contains("no violation in any run with at most 1 preemption,");
        assertThat(Explorer.of(Programs.class, "needsTwo").preemptions(2).run().verdict())
                .isEqualTo(Result.Verdict.VIOLATED);
    }

    @Test
    void boundedSearchIsNeverExhausted() {
        Result result = Explorer.of(Programs.class, "right").preemptions(50).run();
        assertThat(result.verdict()).isEqualTo(Result.Verdict.INCONCLUSIVE);
        assertThat(result.reason().orElseThrow()).contains("any number of preemptions, livelocks aside");
    }

    @Test
    void searchThatIsTooLargeReportsTheBoundThatItCompleted() {
        Result result = Explorer.of(Programs.class, "wide").maxStates(2000).run();
        assertThat(result.verdict()).isEqualTo(Result.Verdict.INCONCLUSIVE);
        assertThat(result.reason().orElseThrow())
                .contains("--max-states")
                .containsPattern("any run with (no|at most \\d) preemption");
    }

    @Test
    void searchThatIsTooLargeStillFindsADeepFault() {
        assertThat(Explorer.of(Programs.class, "wideAndWrong")
                        .maxStates(2000)
                        .run()
                        .verdict())
                .isEqualTo(Result.Verdict.VIOLATED);
    }

    @Test
    void shardsDivideTheRunsAndLoseNone() {
        assertThat(shards("needsTwo", 2)).extracting(Check::verdict).contains(Verdict.VIOLATED, Verdict.INCONCLUSIVE);
        Check whole = SEARCHES.of(Programs.class, "wide", bounded(1, Shard.WHOLE), Long.MAX_VALUE);
        List<Check> parts = shards("wide", 1);
        assertThat(parts)
                .allMatch(part -> part.count() < whole.count() && part.reason().contains("the runs of shard"));
        assertThat(parts.stream().mapToLong(Check::count).sum()).isGreaterThanOrEqualTo(whole.count());
    }

    private static List<Check> shards(String program, int bound) {
        return IntStream.rangeClosed(1, 3)
                .mapToObj(index ->
                        SEARCHES.of(Programs.class, program, bounded(bound, new Shard(index, 3)), Long.MAX_VALUE))
                .toList();
    }

    private static World bounded(int bound, Shard shard) {
        return World.DEFAULT.with(
                Searches.AS_IF_LARGE.tactics().withPreemptions(bound).inShard(shard));
    }
}
