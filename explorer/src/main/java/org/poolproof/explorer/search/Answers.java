package org.poolproof.explorer.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a search found out for its {@link Questions}.
 *
 * @param results for each question, a counterexample or a witness, or the reason why it is open; with neither, no state
 *     has one to give
 * @param graph the distinct views in the order in which they were met, each with the others that a step leads to; empty
 *     unless it was asked for
 * @param gap why some states were not seen; null if all were
 */
public record Answers(
        Map<Question, SearchResult> results,
        Map<Question.View, List<Question.View>> graph,
        @Nullable String gap) {
    /** {@code own}, with each trace that only {@code more} has, and its results for the questions that have none. */
    static @Nullable Answers join(@Nullable Answers own, @Nullable Answers more) {
        if (own == null || more == null) {
            return own;
        }
        Map<Question, SearchResult> all = new HashMap<>(own.results);
        more.results.forEach((question, result) -> all.merge(
                question, result, (one, other) -> one.trace() == null && other.trace() != null ? other : one));
        return new Answers(all, own.graph, own.gap);
    }
}
