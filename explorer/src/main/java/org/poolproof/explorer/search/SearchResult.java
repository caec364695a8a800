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

    public SearchResult(
            long states,
            long transitions,
            long bytes,
            Set<String> outcomes,
            List<String> notes,
            List<String> violated,
            @Nullable Trace trace,
            @Nullable String reason) {
        this(states, transitions, bytes, outcomes, notes, violated, trace, reason, null);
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
