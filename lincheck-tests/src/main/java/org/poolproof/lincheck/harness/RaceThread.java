package org.poolproof.lincheck.harness;

/**
 * A thread that keeps its interrupt status in a field of its own. Lincheck parks the threads whose turn it is not, and
 * a thread with the JVM's status set cannot park: each interrupted worker would spin on a processor until its turn.
 */
final class RaceThread extends Thread {
    private volatile boolean interrupted;

    RaceThread(Runnable body, String name) {
        super(body, name);
    }

    @Override
    public void interrupt() {
        interrupted = true;
    }

    @Override
    public boolean isInterrupted() {
        return interrupted;
    }

    /** Is called just before {@link Thread#interrupted}, which cannot be overridden, and hands it the status. */
    static void beforeStatusIsCleared() {
        if (currentThread() instanceof RaceThread thread && thread.interrupted) {
            thread.moveStatusToTheJvm();
        }
    }

    private void moveStatusToTheJvm() {
        interrupted = false;
        super.interrupt();
    }
}
