package org.poolproof.benchmarks.bugs;

import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;

class ClassicTest {
    private static final Map<String, String> REASONS = Map.ofEntries(
            entry("lost-update", "an update is lost"),
            entry("aba-stack", "handed out twice"),
            entry("revived-ref-count", "not freed exactly once"),
            entry("torn-pair", "the pair is torn"),
            entry("lock-order", "waits for the monitor"),
            entry("lost-notify", "wait()"),
            entry("if-for-while", "empty buffer"),
            entry("weak-cas", "not exactly one leader"),
            entry("timed-hand-off", "given and not taken"),
            entry("livelock", "never ends"),
            entry("spawned-assertion", "without its data"),
            entry("class-initialisation", "initialise"));

    static Stream<String> names() {
        return Classic.all().stream().map(Classic::name);
    }

    @ParameterizedTest
    @MethodSource("names")
    void bugIsRefutedForItsOwnReasonAndItsTwinIsExhausted(String name) {
        Classic classic = Classic.named(name);
        Result bug = Explorer.of(classic.buggy()).run();
        assertEquals(Result.Verdict.VIOLATED, bug.verdict(), bug::toString);
        assertTrue(bug.reason().orElseThrow().contains(REASONS.get(name)), bug::toString);
        Result twin = Explorer.of(classic.fixed()).run();
        assertEquals(Result.Verdict.EXHAUSTED, twin.verdict(), twin::toString);
    }
}
