package org.poolproof.prover.spec;

/**
 * The constants of the {@code Ctl} under check, which the prover fills in. A law that named {@code Ctl}'s own would
 * keep the values that the compiler copied into it, whatever is on the class path.
 */
@SuppressWarnings("NonFinalStaticField") // A final field would be copied too.
public final class Ours {
    public static int COUNT_BITS;
    public static int CAPACITY;
    public static int RUNNING;
    public static int SHUTDOWN;
    public static int STOP;
    public static int TIDYING;
    public static int TERMINATED;

    private Ours() {}
}
