package org.poolproof.stress.rig;

import org.poolproof.stress.Scope;

/**
 * The pool that the whole-pool races run on.
 *
 * @param label {@code poolproof}, {@code jdk}, or {@code CLASS#METHOD} for a static method that makes a user's pool
 */
public record Subject(String label) {
    public static final Subject POOLPROOF = new Subject("poolproof");
    public static final Subject JDK = new Subject("jdk");

    private static final String PROPERTY = "poolproof.stress.pool";

    /** The subject of this JVM. */
    static Subject current() {
        return new Subject(System.getProperty(PROPERTY, POOLPROOF.label));
    }

    /** The option that makes this the subject of a JVM. */
    public String jvmOption() {
        return "-D" + PROPERTY + "=" + label;
    }

    public boolean isUsers() {
        return !equals(POOLPROOF) && !equals(JDK);
    }

    /** Whether races of this scope say anything about this pool. */
    public boolean fits(Scope scope) {
        return switch (scope) {
            case PART, OUR_POOL -> equals(POOLPROOF);
            case KNOWN_POOL -> !isUsers();
            case ANY_POOL -> true;
        };
    }
}
