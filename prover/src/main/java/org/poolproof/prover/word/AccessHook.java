package org.poolproof.prover.word;

import java.util.concurrent.Callable;

/** Called by the real method before each access to the word, while a counterexample is being confirmed. */
public final class AccessHook {
    public static final ThreadLocal<Callable<Boolean>> OTHER_THREADS = ThreadLocal.withInitial(() -> () -> false);

    private AccessHook() {}

    public static void beforeAccess() throws Exception {
        OTHER_THREADS.get().call();
    }
}
