package org.poolproof.lincheck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Property;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.text.CheckText;
import org.poolproof.lincheck.linear.Linearizability;
import org.poolproof.lincheck.meter.Effort;
import org.poolproof.lincheck.meter.LincheckCheck;

/** Runs checks in the tests' own JVM. */
abstract class Runs {
    @TempDir
    Path folder;

    Check run(LincheckCheck check) {
        return check.run(Effort.QUICK, folder);
    }

    Check run(PoolSpec source, String name) {
        return run(named(LincheckChecks.of(source), name));
    }

    /** The same check, of other operations. */
    static Linearizability on(Linearizability real, Class<?> twin) {
        return new Linearizability(
                real.name(), real.mode(), real.usual(), twin, real.specification(), real.aimed(), real.checked());
    }

    static LincheckCheck named(List<? extends LincheckCheck> checks, String name) {
        return checks.stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static void assertPassed(Check check) {
        assertEquals(Verdict.SAMPLED, check.verdict(), () -> CheckText.of(check));
    }

    static void assertViolated(Property promise, Check check) {
        assertEquals(List.of(promise.label()), check.violated(), check::toString);
        assertTrue(check.count() > 0);
        assertTrue(!check.trace().steps().isEmpty() || check.trace().text().contains("Thread 1"), check::toString);
    }

    static void assertInconclusive(String reason, Check check) {
        assertEquals(Verdict.INCONCLUSIVE, check.verdict(), check::toString);
        assertTrue(check.reason().contains(reason), check::toString);
    }
}
