package org.poolproof.checker.junit;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.text.CheckText;
import org.poolproof.checks.text.Formats;

/** What one layer found about a pool. */
public final class PoolResult {
    private final Layer layer;
    private final List<Check> checks;
    private final List<String> layerNotes;

    PoolResult(Layer layer, Collector found) {
        this.layer = layer;
        checks = found.checks();
        layerNotes = found.notes();
    }

    /**
     * Judges the whole run.
     *
     * @return the weakest verdict among the checks
     */
    public Verdict verdict() {
        return Check.weakest(layer, checks);
    }

    /**
     * Counts the work of all checks.
     *
     * @return the states searched; for a sampling layer, its invocations or samples
     */
    public long states() {
        return checks.stream().mapToLong(Check::count).sum();
    }

    /**
     * Says what the verdict rests on, and what was left unchecked.
     *
     * @return the notes of the layer and of its checks, each once
     */
    public List<String> notes() {
        return Stream.concat(layerNotes.stream(), checks.stream().flatMap(check -> check.notes().stream()))
                .distinct()
                .toList();
    }

    /**
     * Lists the checks.
     *
     * @return each check, with its trace or its reason
     */
    public List<Check> checks() {
        return checks;
    }

    /**
     * Throws an {@link AssertionError} unless every check passed. After a pass it prints what was left unchecked.
     *
     * @return this result
     */
    public PoolResult assertPassed() {
        if (!verdict().passed()) {
            throw new AssertionError("poolproof " + layer.label() + " did not pass:\n" + this);
        }
        System.out.println(this);
        return this;
    }

    @Override
    public String toString() {
        return Formats.printable(Stream.concat(
                        checks.stream()
                                .map(check -> CheckText.line(check)
                                        + (!check.verdict().passed()
                                                ? "\n\n" + CheckText.failure(check) + "\n"
                                                : check.trace() != null
                                                        ? "\n\n" + CheckText.witness(check) + "\n"
                                                        : "")),
                        notes().stream().map(CheckText::note))
                .collect(Collectors.joining("\n")));
    }
}
