package org.poolproof.checker.explore.model;

import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicBoolean;

/** {@code Cleaner}. Nothing becomes unreachable, so an action runs only when it is asked to. */
final class CleanerModel {
    private CleanerModel() {}

    public static CleanerModel create() {
        return new CleanerModel();
    }

    public Cleaner.Cleanable register(Object watched, Runnable action) {
        AtomicBoolean cleaned = new AtomicBoolean();
        return () -> {
            if (!cleaned.getAndSet(true)) {
                action.run();
            }
        };
    }
}
