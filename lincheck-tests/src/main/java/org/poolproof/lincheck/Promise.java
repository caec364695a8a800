package org.poolproof.lincheck;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a check can find broken: the pool's invariants, and three promises that only this layer names. */
enum Promise {
    WORD_LAYOUT,
    FORWARD_ONLY,
    COUNT_EXACT,
    WITHIN_BOUND,
    KEEPS_CORE,
    ONE_FATE,
    NEVER_STRANDED,
    CLOSED_AFTER_SHUTDOWN,
    INTERRUPTS_RIGHT,
    TERMINATED_ONCE,
    TERMINATES,
    /** The results of concurrent calls are those of some order of the calls in the sequential specification. */
    LINEARIZABLE,
    /** No call waits for another thread. */
    OBSTRUCTION_FREE,
    /** A method does what its documentation says, where no invariant says it. */
    AS_DOCUMENTED;

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static List<String> labels(Set<Promise> promises) {
        return promises.stream().sorted().map(Promise::label).toList();
    }
}
