package org.poolproof.stress.gate;

import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the runs of one race have shown so far. */
public final class Tally {
    final SortedMap<String, Long> counts = new TreeMap<>();

    /** The samples in which the threads of the race were all running as it began. */
    long together;

    /** Why a run did not take place or did not finish. */
    @Nullable
    String failure;

    /** Where the threads stood in a JVM that was ended because it hung. */
    @Nullable
    String stuckAt;

    public void saw(String outcome, long times) {
        counts.merge(outcome, times, Long::sum);
    }

    public void sawTogether(long samples) {
        together += samples;
    }

    public void failed(String reason) {
        failure = reason;
    }

    public void stuck(String stacks) {
        stuckAt = stacks;
    }
}
