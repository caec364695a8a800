package org.poolproof.stress.rig;

import java.util.concurrent.CompletableFuture;

/** Keeps a thread asleep until it is opened. An interrupt does not end the wait, and is still set afterwards. */
public final class Latch {
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();

    public void open() {
        opened.complete(true);
    }

    public void await() {
        opened.join();
    }
}
