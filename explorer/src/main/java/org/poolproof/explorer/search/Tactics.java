package org.poolproof.explorer.search;

import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Shard;

/**
 * How a search spends its effort.
 *
 * @param cores how many threads expand states, which changes no result
 * @param preemptions the bound up to which to look for a bug, in place of an exhaustive search; or null
 * @param shard which part of such a bounded search to take
 * @param large from how many states it pays to start threads, to guess at dead fields, and to split a bounded search
 */
public record Tactics(int cores, @Nullable Integer preemptions, Shard shard, int large) {
    private static final int MAX_CORES = 256;

    public static final Tactics DEFAULT =
            new Tactics(Math.min(MAX_CORES, Runtime.getRuntime().availableProcessors()), null, Shard.WHOLE, 1 << 14);

    public Tactics {
        if (cores < 1 || cores > MAX_CORES) {
            throw new IllegalArgumentException("the number of cores must be from 1 to " + MAX_CORES + ", not " + cores);
        }
        if (preemptions != null && preemptions < 0) {
            throw new IllegalArgumentException("the most preemptions must be at least 0, not " + preemptions);
        }
    }

    public Tactics onCores(int count) {
        return new Tactics(count, preemptions, shard, large);
    }

    public Tactics withPreemptions(int most) {
        return new Tactics(cores, most, shard, large);
    }

    public Tactics inShard(Shard part) {
        return new Tactics(cores, preemptions, part, large);
    }

    public Tactics largeFrom(int states) {
        return new Tactics(cores, preemptions, shard, states);
    }
}
