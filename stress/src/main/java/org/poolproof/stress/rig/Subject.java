package org.poolproof.stress.rig;

import org.poolproof.checks.run.PoolSpec;

/** The pool that the whole-pool races run on. */
public record Subject(PoolSpec pool) {
    public static final Subject POOLPROOF = new Subject(PoolSpec.POOLPROOF);
    public static final Subject JDK = new Subject(PoolSpec.JDK);

    private static final String PROPERTY = "poolproof.stress.pool";

    /** The subject of this JVM. */
    static Subject current() {
        String word = System.getProperty(PROPERTY);
        return word == null ? POOLPROOF : new Subject(PoolSpec.decode(word));
    }

    /** The option that makes this the subject of a JVM. */
    public String jvmOption() {
        return "-D" + PROPERTY + "=" + pool.encode();
    }

    public String label() {
        return pool.label();
    }

    public boolean isUsers() {
        return pool.isUsers();
    }

    /** Whether races of this scope say anything about this pool. */
    public boolean fits(Scope scope) {
        return switch (scope) {
            case PART, OUR_POOL -> equals(POOLPROOF);
            case KNOWN_POOL -> !isUsers();
            case ANY_POOL -> pool.isService();
            case ANY_EXECUTOR -> true;
        };
    }
}
