package org.poolproof.prover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;

/** Runs the prover, on core as it ships or on an edited copy. */
final class Proofs {
    /** Long enough that a loaded machine changes no verdict. */
    static final Duration AMPLE = Duration.ofMinutes(2);

    private Proofs() {}

    static List<Check> run(ProveEngine engine, RunOptions options) throws InterruptedException {
        List<Check> checks = new ArrayList<>();
        engine.run(options, checks::add);
        return checks;
    }

    /** The checks that {@code only} selects, with the classes in {@code folder} in place of the bundled ones. */
    static List<Check> run(Path folder, String... only) throws InterruptedException {
        return run(new ProveEngine(), options(folder, AMPLE, only));
    }

    static RunOptions options(Path folder, Duration budget, String... only) {
        return new RunOptions(List.of(folder), budget, List.of(only), Shard.WHOLE, false, folder);
    }

    static Check named(List<Check> checks, String name) {
        return checks.stream()
                .filter(check -> check.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    /** Asserts a violation of {@code invariant} whose account has these parts, in this order. */
    static void assertRefuted(Check check, String invariant, String... parts) {
        assertEquals(Verdict.VIOLATED, check.verdict(), check::toString);
        assertTrue(check.violated().contains(invariant), check::toString);
        String account = check.trace().summary() + "\n" + check.trace().text();
        int from = 0;
        for (String part : parts) {
            int at = account.indexOf(part, from);
            assertTrue(at >= 0, () -> "'" + part + "' is missing or out of order in:\n" + account);
            from = at + part.length();
        }
    }

    static void assertInconclusive(Check check, String cause) {
        assertEquals(Verdict.INCONCLUSIVE, check.verdict(), check::toString);
        assertTrue(check.reason().contains(cause), check::toString);
    }

    static void assertProved(List<Check> checks) {
        assertTrue(checks.size() > 0);
        checks.forEach(check -> assertEquals(Verdict.PROVED, check.verdict(), check::toString));
    }
}
