package org.poolproof.checks.run;

import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.StateGraph;

/** Where an engine sends what it finds. Safe to call from several threads. */
public interface Results {
    void add(Check check);

    /** Records a row of the table of planted faults. Only the results of the {@code mutants} command take one. */
    default void fault(MutantResult fault) {
        throw new UnsupportedOperationException("these results have no table of planted faults");
    }

    /** Says what is going on now. Each call replaces the one before, and may be dropped. */
    default void progress(String status) {}

    /** Records a graph of states, for a report to draw. */
    default void graph(StateGraph graph) {}

    /** Records a fact about the whole layer, such as which scenarios the budget did not buy. */
    default void note(String sentence) {}
}
