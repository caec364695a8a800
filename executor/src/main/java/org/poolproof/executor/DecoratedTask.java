package org.poolproof.executor;

/** A task as the queue holds it in a pool with a decorator. Hooks, handlers and callers see the original. */
final class DecoratedTask implements Runnable {
    private final Runnable original;
    private final Runnable decorated;

    DecoratedTask(Runnable original, Runnable decorated) {
        this.original = original;
        this.decorated = decorated;
    }

    static Runnable originalOf(Runnable queued) {
        return queued instanceof DecoratedTask task ? task.original : queued;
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
