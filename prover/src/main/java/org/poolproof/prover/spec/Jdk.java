package org.poolproof.prover.spec;

/** Private members of the running JDK's {@code ThreadPoolExecutor}, which the prover fills in from its class file. */
@SuppressWarnings("NonFinalStaticField") // The compiler would copy the value of a final field into each law.
public final class Jdk {
    public static int COUNT_BITS;
    public static int COUNT_MASK;
    public static int RUNNING;
    public static int SHUTDOWN;
    public static int STOP;
    public static int TIDYING;
    public static int TERMINATED;

    private Jdk() {}

    public static native int ctlOf(int runState, int workerCount);

    public static native int runStateOf(int word);

    public static native int workerCountOf(int word);
}
