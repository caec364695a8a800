package org.poolproof.benchmarks.report;

import java.math.BigDecimal;
import java.util.function.DoublePredicate;

/** What a row's figure should be. */
record Target(String text, DoublePredicate isMetBy) {
    static Target atLeast(double bound) {
        return new Target("at least " + plain(bound), figure -> figure >= bound);
    }

    static Target above(double bound) {
        return new Target("above " + plain(bound), figure -> figure > bound);
    }

    static Target atMost(double bound) {
        return new Target("at most " + plain(bound), figure -> figure <= bound);
    }

    private static String plain(double bound) {
        return BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
    }
}
