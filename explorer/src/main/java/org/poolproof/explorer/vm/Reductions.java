package org.poolproof.explorer.vm;

/**
 * Which ways of shrinking the search are on. None hides a violation.
 *
 * @param symmetry states that differ only in which thread is which count as one
 * @param mergeSteps an access that no other thread can race with joins the step around it
 * @param ignoreStatistics a field that decides nothing stays out of the state
 * @param models some of the JDK's classes are replaced by models, for as long as those are enough
 */
public record Reductions(boolean symmetry, boolean mergeSteps, boolean ignoreStatistics, boolean models) {
    public static final Reductions ALL = new Reductions(true, true, true, true);
    public static final Reductions NO_MODELS = new Reductions(true, true, true, false);

    public Reductions keepingStatistics() {
        return new Reductions(symmetry, mergeSteps, false, models);
    }
}
