package org.poolproof.executor;

import org.jspecify.annotations.Nullable;

/** A task as the queue holds it in a pool with a decorator or a timing listener. Hooks, handlers and callers see the original. */
final class DecoratedTask implements Runnable {
    private final Runnable original;
    private final Runnable decorated;

    /** By {@link System#nanoTime}, if the pool has a timing listener. */
    final long readyAt;

    DecoratedTask(Runnable original, Runnable decorated, long readyAt) {
        this.readyAt = readyAt;
        this.original = original;
        this.decorated = decorated;
    }

    static Runnable originalOf(Runnable queued) {
        return queued instanceof DecoratedTask task ? task.original : queued;
    }

    /** Equals whatever a queue holds for a task. A queue's {@code remove} asks its argument, so it can find that. */
    static final class Match {
        private final Runnable task;

        Match(Runnable task) {
            this.task = task;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Runnable queued && (task.equals(originalOf(queued)) || task.equals(queued));
        }

        @Override
        public int hashCode() {
            return task.hashCode();
        }
    }

    @Override
    public void run() {
        decorated.run();
    }

    @Override
    public String toString() {
        return original.toString();
    }
}
