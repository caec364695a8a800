package org.poolproof.explorer.programs;

/** Starts threads and waits for them. */
final class Threads {
    interface Body {
        void run() throws Exception;
    }

    private Threads() {}

    static Thread start(Body body) {
        Thread thread = new Thread(unchecked(body));
        thread.start();
        return thread;
    }

    static Runnable unchecked(Body body) {
        return () -> {
            try {
                body.run();
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
    }

    static void race(Body... bodies) throws InterruptedException {
        Thread[] threads = new Thread[bodies.length];
        for (int i = 0; i < bodies.length; i++) {
            threads[i] = start(bodies[i]);
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** The simple name of what {@code body} throws, or {@code nothing}. */
    static String thrownBy(Body body) {
        try {
            body.run();
            return "nothing";
        } catch (Exception | LinkageError e) {
            return e.getClass().getSimpleName();
        }
    }
}
