package org.poolproof.checker.explore.vm;

/**
 * Which ways of shrinking the search are on. None changes a verdict.
 *
 * @param symmetry states that differ only in which thread is which count as one
 * @param mergeSteps an access that no other thread can race with joins the step around it
 * @param ignoreStatistics a field that decides nothing stays out of the state
 */
public record Reductions(boolean symmetry, boolean mergeSteps, boolean ignoreStatistics) {
    public static final Reductions ALL = new Reductions(true, true, true);
}
