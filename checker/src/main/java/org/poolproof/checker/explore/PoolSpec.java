package org.poolproof.checker.explore;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.run.UsageException;

/**
 * Which pool is checked.
 *
 * @param label what {@code --pool} takes to name it
 * @param factory the method that makes a user's pool; null for ours and the JDK's
 */
public record PoolSpec(String label, @Nullable MethodName factory) {
    public static final PoolSpec POOLPROOF = new PoolSpec("poolproof", null);
    public static final PoolSpec JDK = new PoolSpec("jdk", null);

    /** Reads {@code poolproof}, {@code jdk} or {@code CLASS#METHOD}. */
    public static PoolSpec parse(String text) {
        if (text.contains("#")) {
            MethodName factory = MethodName.parse("--pool", text);
            return new PoolSpec(factory.toString(), factory);
        }
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "poolproof" -> POOLPROOF;
            case "jdk" -> JDK;
            default -> throw new UsageException("--pool takes poolproof, jdk or CLASS#METHOD, not '" + text + "'");
        };
    }
}
