package org.poolproof.checker.run;

/** Part {@code index}, counted from 1, of a run that is split over {@code count} machines. */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(1, 1);

    /** Whether this shard runs the check at {@code position}, counted from 0, of a list that all shards agree on. */
    public boolean owns(int position) {
        return position % count == index - 1;
    }
}
