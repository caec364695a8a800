package org.poolproof.explorer.differential;

import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Runs the threads of a generated program, both on this JVM and in the explorer. */
public final class Stage {
    private static final int LONGEST_SPIN_BITS = 19;

    /** Only this JVM ever sets it, so the explorer sees no pauses. */
    private static boolean real;

    private Thread[] threads;
    private int finished;

    static void beReal() {
        real = true;
    }

    /** Lets other threads get ahead. It neither sleeps nor parks, which would take an interrupt or a permit. */
    @SuppressWarnings("ThreadPriorityCheck") // Varying the schedule is the purpose.
    public static void pause() {
        if (!real) {
            return;
        }
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int kind = random.nextInt(4);
        if (kind == 0) {
            Thread.yield();
        } else if (kind == 1) {
            long end = System.nanoTime() + (1L << random.nextInt(8, LONGEST_SPIN_BITS));
            while (System.nanoTime() - end < 0) {
                Thread.onSpinWait();
            }
        }
    }

    public static void daemon(Callable<?> body) {
        Thread thread = new Thread(() -> {
            try {
                body.call();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    public static Callable<?>[] calls(Callable<?>... calls) {
        return calls;
    }

    public Thread thread(int index) {
        return threads[index];
    }

    /** Gives each script a thread, and returns what each call returned or threw. */
    public String race(Callable<?>[]... scripts) throws InterruptedException {
        Object[][] results = new Object[scripts.length][];
        threads = new Thread[scripts.length];
        for (int i = 0; i < scripts.length; i++) {
            int index = i;
            threads[i] = new Thread(() -> results[index] = play(scripts[index]), "t" + i);
        }
        for (Thread thread : threads) {
            thread.start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        return Arrays.deepToString(results);
    }

    /**
     * Like {@link #race}, but the calls begin once all threads have started, and the threads are daemons that never end.
     * Without models, starting and ending would otherwise take most of the states. It is for the explorer alone.
     */
    public synchronized String raceOnlyTheCalls(Callable<?>[]... scripts) throws InterruptedException {
        Object[][] results = new Object[scripts.length][];
        threads = new Thread[scripts.length];
        for (int i = 0; i < scripts.length; i++) {
            int index = i;
            threads[i] = new Thread(() -> playAndStay(scripts[index], results, index), "t" + i);
            threads[i].setDaemon(true);
        }
        for (Thread thread : threads) {
            thread.start();
        }
        while (finished < scripts.length) {
            wait();
        }
        return Arrays.deepToString(results);
    }

    private void playAndStay(Callable<?>[] script, Object[][] results, int index) {
        int players;
        synchronized (this) {
            players = threads.length;
        }
        Object[] played = play(script);
        synchronized (this) {
            results[index] = played;
            if (++finished == players) {
                notifyAll();
            }
        }
        while (true) {
            LockSupport.park();
        }
    }

    private static Object[] play(Callable<?>[] script) {
        Object[] results = new Object[script.length];
        pause();
        for (int i = 0; i < script.length; i++) {
            pause();
            try {
                results[i] = script[i].call();
            } catch (Exception | LinkageError e) {
                results[i] = e.getClass().getName();
            }
        }
        return results;
    }
}
