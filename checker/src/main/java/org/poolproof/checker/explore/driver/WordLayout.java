package org.poolproof.checker.explore.driver;

import java.util.Arrays;
import java.util.List;

/**
 * Where a word keeps its run state and its count of workers.
 *
 * @param names those of the states, in the order in which a pool may pass through them
 * @param values what the state's bits hold in each, read without a sign
 */
public record WordLayout(
        int stateShift, int stateBits, int countShift, int countBits, List<String> names, List<Long> values) {
    /** Stated here afresh, since the {@code Ctl} under check may be wrong. */
    public static WordLayout ofTheJdk() {
        return new WordLayout(
                29,
                3,
                0,
                29,
                Arrays.asList("RUNNING", "SHUTDOWN", "STOP", "TIDYING", "TERMINATED"),
                Arrays.asList(7L, 0L, 1L, 2L, 3L));
    }

    /** The position of the word's state among the names; -1 if it has none. */
    int state(long word) {
        long bits = word >>> stateShift & ((1L << stateBits) - 1);
        for (int state = 0; state < values.size(); state++) {
            if (values.get(state) == bits) {
                return state;
            }
        }
        return -1;
    }

    int count(long word) {
        return (int) (word >>> countShift & ((1L << countBits) - 1));
    }

    String nameOf(int state) {
        return state < 0 ? "one that has no name" : names.get(state);
    }
}
