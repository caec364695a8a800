package org.poolproof.checks.run;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Part {@code index}, counted from 1, of a run that is split over {@code count} machines. */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(1, 1);

    private static final int MAX_COUNT = 1000;

    public Shard {
        if (index < 1 || index > count || count > MAX_COUNT) {
            throw new UsageException("--shard K/N needs 1 <= K <= N <= " + MAX_COUNT + ", not " + index + "/" + count);
        }
    }

    /** Reads {@code K/N}. */
    public static Shard parse(String text) {
        Matcher parts = Pattern.compile("\\s*(\\d{1,9})\\s*/\\s*(\\d{1,9})\\s*").matcher(text);
        if (!parts.matches()) {
            throw new UsageException("--shard takes K/N, such as 2/4, not '" + text + "'");
        }
        return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    /** Whether this shard runs the check at {@code position}, counted from 0, of a list that all shards agree on. */
    public boolean owns(int position) {
        return position % count == index - 1;
    }

    /** What this shard owns of such a list, in its order. */
    public <T> List<T> partOf(List<T> all) {
        return IntStream.range(0, all.size())
                .filter(this::owns)
                .mapToObj(all::get)
                .toList();
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
