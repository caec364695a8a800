package org.poolproof.prover;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;

/**
 * Proves an atomic word from a test, for any number of threads, as {@code poolproof prove --word} does.
 *
 * <pre>{@code WordCheck.assertProved(RefCount.class, "state", RefCountSpec.class);}</pre>
 */
public final class WordCheck {
    private WordCheck() {}

    /**
     * Proves each invariant and rule of {@code spec} for the word in a field of {@code owner}.
     *
     * @return the checks, whose notes say what was assumed
     * @throws AssertionError with the counterexample, or with the reason why the proof is inconclusive
     * @throws IllegalArgumentException if the field is no word, or the class no spec for it
     */
    public static List<Check> assertProved(Class<?> owner, String field, Class<?> spec) throws InterruptedException {
        List<Path> classPath = Stream.<Class<?>>concat(
                        Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass), Stream.of(spec))
                .filter(type -> type.getProtectionDomain().getCodeSource() != null)
                .map(ClassFiles::locationOf)
                .distinct()
                .toList();
        List<Check> checks = new ArrayList<>();
        try {
            new ProveEngine(null, List.of(), new UserWord(owner.getName(), field, spec.getName()))
                    .run(new RunOptions(classPath, null, List.of(), Shard.WHOLE, false, Path.of("")), checks::add);
        } catch (UsageException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        for (Check check : checks) {
            Trace trace = check.trace();
            if (trace != null) {
                throw new AssertionError(check.name() + " is violated: " + trace.summary() + "\n\n" + trace.text());
            }
        }
        for (Check check : checks) {
            if (!check.verdict().passed()) {
                throw new AssertionError(check.name() + " is inconclusive: " + check.reason());
            }
        }
        return checks;
    }
}
