package org.poolproof.core.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the protocol needs from a pool, besides its queue. Any of these may throw. */
public interface Host {
    /** Makes an unstarted thread that will run {@code body}, or returns null to refuse. */
    @Nullable
    Thread newThread(Runnable body);

    /** Waits for a task for as long as it takes. */
    Runnable take() throws InterruptedException;

    /** Waits for a task; null once the worker has been idle for its keep-alive time. */
    @Nullable
    Runnable poll(long keepAliveNanos) throws InterruptedException;

    /** Whether {@link #takeReady} is worth a call. A user's queue may count on its waiting methods alone being used. */
    boolean takesWithoutWaiting();

    /** Takes a task without waiting, or returns null. */
    @Nullable
    Runnable takeReady();

    /** Runs a task, with its hooks, on the calling worker. */
    void run(Runnable task);

    /** Delivers an exception that would have ended the calling thread, had the thread been free to end. */
    void reportUncaught(Throwable failure);

    /** Undoes the caller's own offer. False if the task has left the queue since, even if it has come back. */
    boolean takeBack(Runnable task);

    /** Empties the queue, and returns what it held. If it throws, the next call returns those tasks. */
    List<Runnable> drain();

    /** Says that the state, the count, the limits or the queue changed in a way that may end a submitter's wait. */
    void wakeSubmitters();

    /** The termination hook. */
    void terminated();
}
