package org.poolproof.explorer.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.poolproof.explorer.Explore;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;

class ExploredTest {
    private final AtomicInteger count = new AtomicInteger();
    private Thread other;

    @BeforeEach
    void makeTheOtherThread() {
        other = new Thread(count::incrementAndGet);
    }

    @Explored(outcomes = {"0", "1"})
    void assertionsOfJunitAndAssertjWorkInside() throws InterruptedException {
        other.start();
        Explore.outcome(count.get());
        other.join();
        assertEquals(1, count.get());
        assertThrows(IllegalThreadStateException.class, other::start);
        assertThat(count.get()).isPositive().isEqualTo(1);
        assertThat(List.of(count.get(), 2)).containsExactlyInAnyOrder(2, 1);
        assertThat(count).hasValue(1);
        assertThat("n=" + count).startsWith("n=");
    }

    @Nested
    class Inside {
        @Explored(outcomes = "NEW")
        void outerSetUpIsExploredToo() {
            Explore.outcome(other.getState());
        }
    }

    /** Tests that must fail. Only the test below runs them. */
    static class Wrong {
        int count;

        void raceToCount() throws InterruptedException {
            Thread other = new Thread(() -> count++);
            other.start();
            count++;
            other.join();
        }

        @AfterEach
        void tearDown() {
            assertTrue(count >= 0, "seen by the tear-down");
        }

        @Explored
        void junit() throws InterruptedException {
            raceToCount();
            assertEquals(2, count, "no update is lost");
        }

        @Explored
        void assertj() throws InterruptedException {
            raceToCount();
            assertThat(count).as("updates").isEqualTo(2);
        }

        @Explored
        void afterwards() {
            count = -1;
        }

        @Explored(outcomes = "2")
        void outcomes() throws InterruptedException {
            raceToCount();
            Explore.outcome(count);
        }

        @Explored(maxStates = 2)
        void tooLarge() throws InterruptedException {
            raceToCount();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            junit      | no update is lost ==> expected: <2> but was: <1> (at ExploredTest.java:
            junit      | writes count = 1
            assertj    | [updates] expected: 2 but was: 1 (at ExploredTest.java:
            afterwards | seen by the tear-down
            outcomes   | but they are {"1", "2"}
            tooLarge   | Inconclusive
            """)
    void wrongTestFailsWithItsReason(String method, String words) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectMethod(Wrong.class, method))
                                .build(),
                        listener);
        assertThat(listener.getSummary().getFailures())
                .singleElement()
                .satisfies(failure -> assertThat(
                                failure.getException().getMessage().replaceAll("\\s+", " "))
                        .contains(words));
    }

    @Test
    void lambdaIsAProgramUnlessItCaptures() {
        Result result = Explorer.of(() -> Explore.outcome(Explore.choose(1, 2), System.getProperty("mode")))
                .property("mode", "on")
                .check();
        assertThat(result.outcomes()).containsExactly("1, on", "2, on");
        assertThat(result.notes()).anyMatch(note -> note.startsWith("Memory model"));
        assertThrows(IllegalArgumentException.class, () -> Explorer.of(() -> count.set(1)));
        assertThrows(IllegalArgumentException.class, () -> Explorer.of(Wrong.class, "missing"));
    }
}
