package org.poolproof.prover.spec;

import static org.poolproof.checker.prove.spec.Premise.assume;
import static org.poolproof.core.Ctl.ctlOf;
import static org.poolproof.core.Ctl.runStateOf;
import static org.poolproof.core.Ctl.workerCountOf;

import org.poolproof.core.RunState;

/** The laws of the word. Each public static boolean method is proved to return true for all its inputs. */
public final class WordLaws {
    private WordLaws() {}

    public static boolean unpackingUndoesPacking(RunState state, int count) {
        assume(count >= 0 && count <= Ours.CAPACITY);
        int word = ctlOf(state.bits(), count);
        return runStateOf(word) == state.bits() && workerCountOf(word) == count;
    }

    public static boolean packingUndoesUnpacking(int word) {
        return ctlOf(runStateOf(word), workerCountOf(word)) == word;
    }

    public static boolean stateAndCountShareNoBit(int word, int otherWord) {
        return (runStateOf(word) & workerCountOf(otherWord)) == 0;
    }

    public static boolean countIsWithinCapacity(int word) {
        return workerCountOf(word) >= 0 && workerCountOf(word) <= Ours.CAPACITY;
    }

    @SuppressWarnings("EnumOrdinal") // The order of the constants is what this law is about.
    public static boolean statesAreOrderedAsAPoolPassesThem(RunState one, RunState other) {
        return (one.ordinal() < other.ordinal()) == (one.bits() < other.bits());
    }

    public static boolean wordsAreOrderedByStateWhateverTheirCounts(int word, int laterWord) {
        assume(runStateOf(word) < runStateOf(laterWord));
        return word < laterWord;
    }

    public static boolean eachStateCarriesItsConstant() {
        return RunState.RUNNING.bits() == Ours.RUNNING
                && RunState.SHUTDOWN.bits() == Ours.SHUTDOWN
                && RunState.STOP.bits() == Ours.STOP
                && RunState.TIDYING.bits() == Ours.TIDYING
                && RunState.TERMINATED.bits() == Ours.TERMINATED;
    }

    public static boolean stateOfAWordIsTheOnePackedIntoIt(RunState state, int count) {
        assume(count >= 0 && count <= Ours.CAPACITY);
        return RunState.of(ctlOf(state.bits(), count)) == state;
    }

    public static boolean incrementBelowAnyCappedBoundNeverCarries(int word, int bound) {
        assume(workerCountOf(word) < Math.min(bound, Ours.CAPACITY));
        return runStateOf(word + 1) == runStateOf(word)
                && workerCountOf(word + 1) == workerCountOf(word) + 1
                && workerCountOf(word + 1) <= bound;
    }

    public static boolean decrementAboveZeroNeverBorrows(int word) {
        assume(workerCountOf(word) > 0);
        return runStateOf(word - 1) == runStateOf(word) && workerCountOf(word - 1) == workerCountOf(word) - 1;
    }

    public static boolean changeOfStateKeepsTheCount(int word, RunState target) {
        int changedWord = ctlOf(target.bits(), workerCountOf(word));
        return runStateOf(changedWord) == target.bits() && workerCountOf(changedWord) == workerCountOf(word);
    }

    /** Ties {@code Ctl} to the layout in which {@link WriteRules} and {@link Contracts} are written. */
    public static boolean layoutIsThreeBitsOfStateAboveTheCount(int word) {
        return runStateOf(word) == WriteRules.state(word) << Ours.COUNT_BITS
                && workerCountOf(word) == WriteRules.count(word);
    }

    public static boolean constantsEqualTheJdks() {
        return Ours.COUNT_BITS == Jdk.COUNT_BITS
                && Ours.CAPACITY == Jdk.COUNT_MASK
                && Ours.RUNNING == Jdk.RUNNING
                && Ours.SHUTDOWN == Jdk.SHUTDOWN
                && Ours.STOP == Jdk.STOP
                && Ours.TIDYING == Jdk.TIDYING
                && Ours.TERMINATED == Jdk.TERMINATED;
    }

    public static boolean packingEqualsTheJdks(RunState state, int count) {
        assume(count >= 0 && count <= Ours.CAPACITY);
        return ctlOf(state.bits(), count) == Jdk.ctlOf(state.bits(), count);
    }

    public static boolean unpackingEqualsTheJdks(int word) {
        return runStateOf(word) == Jdk.runStateOf(word) && workerCountOf(word) == Jdk.workerCountOf(word);
    }
}
