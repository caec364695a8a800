package org.poolproof.explorer.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A jcstress test, by the binary names of its classes and the names of its methods.
 *
 * @param result null in a test of termination
 * @param last the arbiter, which runs after the actors, or the signal, which runs beside the one actor; null for neither
 * @param refuted the outcomes that are to end the search with a counterexample
 */
public record StressActors(
        String test,
        String state,
        @Nullable String result,
        List<String> actors,
        @Nullable String last,
        List<String> refuted) {
    public StressActors refuting(List<String> outcomes) {
        return new StressActors(test, state, result, actors, last, outcomes);
    }
}
