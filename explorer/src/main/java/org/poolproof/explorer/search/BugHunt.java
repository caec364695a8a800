package org.poolproof.explorer.search;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Shard;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.vm.Machine;

/** A {@link BoundedSearch} that runs a little beside a large exhaustive one, and for as long as it may after or in place of it. */
final class BugHunt {
    /** Each time that the exhaustive search has expanded so many more states, the hunt gets a turn. */
    private static final int STATES_BETWEEN_TURNS = 1 << 14;

    private static final int STATES_A_NODE = 16;

    private final Machine machine;
    private final Exploration exploration;
    private final Space origin;
    private final Shard shard;
    private @Nullable BoundedSearch search;
    private boolean stopped;

    BugHunt(Machine machine, Exploration exploration, Space origin, Shard shard) {
        this.machine = machine;
        this.exploration = exploration;
        this.origin = origin;
        this.shard = shard;
    }

    private BoundedSearch search() {
        if (search == null) {
            search = new BoundedSearch(machine, origin.afresh(), exploration.tactics(), shard);
        }
        return search;
    }

    /** It takes no more turns. */
    void stop() {
        stopped = true;
    }

    boolean isSplit() {
        return search != null && search.isSplit();
    }

    long bytes() {
        return search == null ? 0 : search.bytes() + search.space().tableBytes();
    }

    /** May throw a {@link Suspicion}. */
    void keepUpWith(int states) {
        if (stopped || states == 0 || states % STATES_BETWEEN_TURNS != 0) {
            return;
        }
        BoundedSearch bounded = search();
        try {
            while (bounded.nodes() < states / STATES_A_NODE && !bounded.isFinished()) {
                bounded.advance();
            }
        } catch (LimitReached limit) {
            stop();
        }
    }

    /** Goes on until it has completed {@code bound}. Returns the limit that stopped it first, or null. */
    @Nullable
    LimitReached runTo(int bound, SearchLimits limits) {
        BoundedSearch bounded = search();
        try {
            for (long turn = 0; !stopped && !bounded.isFinished() && bounded.completed() < bound; turn++) {
                if (turn % SearchLimits.STATES_BETWEEN_CHECKS == 0) {
                    limits.checkBounded(bounded.space(), bounded.completed() + 1, bounded.bytes());
                }
                if (bounded.space().size() > exploration.maxStates()) {
                    throw SearchLimits.tooManyStates();
                }
                bounded.advance();
            }
            return null;
        } catch (LimitReached limit) {
            stop();
            return limit;
        }
    }

    /** What it has shown, as a clause; null if nothing. */
    @Nullable
    String claim() {
        BoundedSearch bounded = search();
        Unsupported unsupported = bounded.unsupported();
        if (unsupported != null) {
            return Search.cannotFollow(unsupported);
        }
        if (bounded.completed() < 0) {
            return null;
        }
        String bound = bounded.isFinished()
                ? "any number of preemptions"
                : bounded.completed() == 0
                        ? "no preemption"
                        : "at most " + bounded.completed()
                                + (bounded.completed() == 1 ? " preemption" : " preemptions");
        String runs = bounded.isSplit() ? "the runs of shard " + shard : "any run";
        return "no violation in " + runs + " with " + bound + ", livelocks aside";
    }

    SearchResult result(String reason) {
        return search().judge().result(new Transitions(), List.of(), null, reason);
    }
}
