package org.poolproof.checker.explore.programs;

import java.util.concurrent.ExecutorService;
import org.poolproof.checks.result.Invariant;

/** A program that is right if none of its threads throws, and each ends. */
public interface OwnProgram {
    /** Makes its objects and names its threads, which run once this has returned. */
    void setUp(Harness harness) throws Exception;

    /** What one thread does. */
    interface Body {
        void run() throws Exception;
    }

    /** What a program may ask of the explorer. */
    interface Harness {
        void thread(Body body);

        /** Has {@code check} run whenever all threads have ended, but for a pool's sleeping workers. */
        void atEnd(Runnable check);

        /** Moves the clock, which otherwise moves only when a timed wait expires. */
        void pass(long nanos);

        /** Makes each timed wait sure to expire. Without this it may, and nothing can count on it. */
        void letTimeRunOut();

        /** Lets any one allocation throw {@code OutOfMemoryError}. */
        void letAnAllocationFail();

        /** Requires that the code under check allocates at most so many times from now on. */
        void limitAllocations(int most);

        /** Requires that the clock never passes {@code nanos}, which finds a wait that begins again for ever. */
        default void limitTime(long nanos, String otherwise) {
            thread(() -> require(System.nanoTime() <= nanos, otherwise));
        }
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new Broken(Invariant.AS_DOCUMENTED, otherwise);
        }
    }

    static void requireThrows(Class<? extends Exception> expected, Body call, String name) {
        try {
            call.run();
        } catch (Exception thrown) {
            require(expected.isInstance(thrown), name + " throws the wrong exception");
            return;
        }
        require(false, name + " does not throw");
    }

    static void requireTerminated(ExecutorService pool) {
        if (!pool.isTerminated()) {
            throw new Broken("terminates", "the pool is shut down, and never terminates");
        }
    }

    /** A broken promise, in words. */
    final class Broken extends Error {
        private static final long serialVersionUID = 1L;

        public final String promise;

        Broken(String promise, String sentence) {
            super(sentence);
            this.promise = promise;
        }
    }
}
