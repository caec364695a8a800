package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Trace;

/**
 * How a search ended. With neither a trace nor a reason, it has seen every state and found nothing wrong.
 *
 * @param bytes the memory that held the states and their transitions
 * @param outcomes what the program reported
 * @param notes the assumptions that the search made use of, a sentence each
 * @param violated the invariants that {@code trace} refutes
 * @param reason why it is inconclusive
 * @param answers null unless it was asked questions, and came to search
 */
public record SearchResult(
        long states,
        long transitions,
        long bytes,
        Set<String> outcomes,
        List<String> notes,
        List<String> violated,
        @Nullable Trace trace,
        @Nullable String reason,
        @Nullable Answers answers) {
    /** A search that has nothing to show but why it ended. */
    public static SearchResult stopped(long states, String reason) {
        return new SearchResult(states, 0, 0, Set.of(), List.of(), List.of(), null, reason, null);
    }

    /** This search's answer to a question for which it has no trace. It is open if there is a {@code gap}. */
    SearchResult withoutTrace(@Nullable String gap) {
        return new SearchResult(states, transitions, bytes, outcomes, notes, List.of(), null, gap, null);
    }

    SearchResult with(@Nullable Answers found) {
        return new SearchResult(states, transitions, bytes, outcomes, notes, violated, trace, reason, found);
    }

    SearchResult because(String why) {
        return new SearchResult(states, transitions, bytes, outcomes, notes, violated, trace, why, answers);
    }

    SearchResult noting(String sentence) {
        List<String> more = new ArrayList<>(notes);
        more.add(sentence);
        return new SearchResult(states, transitions, bytes, outcomes, more, violated, trace, reason, answers);
    }
}
