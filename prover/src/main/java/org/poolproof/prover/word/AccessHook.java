package org.poolproof.prover.word;

import java.util.Optional;

/** Called by the real method before each access to the word, while a counterexample is being confirmed. */
public final class AccessHook {
    public static final ThreadLocal<Runnable> OTHER_THREADS = new ThreadLocal<>();

    private AccessHook() {}

    public static void beforeAccess() {
        Optional.ofNullable(OTHER_THREADS.get()).ifPresent(Runnable::run);
    }
}
