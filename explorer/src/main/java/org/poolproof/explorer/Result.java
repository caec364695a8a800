package org.poolproof.explorer;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.text.CheckText;

/** What a search found. {@link #toString} gives all of it as the command would print it. */
public final class Result {
    /** How a search ended. */
    public enum Verdict {
        /** No run is wrong, under the assumptions in the notes. */
        EXHAUSTED,
        /** Some run is wrong. */
        VIOLATED,
        /** The search met a limit, or code that it cannot follow. */
        INCONCLUSIVE
    }

    private final Check check;

    Result(Check check) {
        this.check = check;
    }

    /**
     * How the search ended.
     *
     * @return the verdict
     */
    public Verdict verdict() {
        return Verdict.valueOf(check.verdict().name());
    }

    /**
     * How large the search was.
     *
     * @return the number of distinct states that it stored
     */
    public long states() {
        return check.count();
    }

    /**
     * What the program gave to {@link Explore#outcome}.
     *
     * @return every outcome if the search is exhausted, and otherwise those met until it ended
     */
    public SortedSet<String> outcomes() {
        return Collections.unmodifiableSortedSet(
                check.outcomes().stream().map(Check.Outcome::id).collect(Collectors.toCollection(TreeSet::new)));
    }

    /**
     * What a pass rests on, and what it left unchecked.
     *
     * @return a sentence each
     */
    public List<String> notes() {
        return check.notes();
    }

    /**
     * What went wrong, or why the search is inconclusive.
     *
     * @return one sentence, without the steps; empty if the search is exhausted
     */
    public Optional<String> reason() {
        return Optional.ofNullable(check.trace()).map(Trace::summary).or(() -> Optional.ofNullable(check.reason()));
    }

    @Override
    public String toString() {
        return CheckText.of(check);
    }
}
