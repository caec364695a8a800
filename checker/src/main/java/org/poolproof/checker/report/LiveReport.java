package org.poolproof.checker.report;

import java.io.UncheckedIOException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Keeps the report files up to date from a thread of its own, so that a killed run leaves what it had found, and no
 * engine waits for the disk.
 */
public final class LiveReport implements AutoCloseable {
    /** Results that come faster than this share a write. */
    private static final long PAUSE_MILLIS = 250;

    private final ReportFiles files;
    private final Supplier<Run> current;
    private final Semaphore changes = new Semaphore(1);
    private final Thread writer = new Thread(this::keepWriting, "poolproof-report");
    private final Thread lastWrite = new Thread(this::finish, "poolproof-last-report");
    private boolean finished;

    private LiveReport(ReportFiles files, Supplier<Run> current) {
        this.files = files;
        this.current = current;
    }

    /** Starts to write what {@code current} gives, which is called from other threads. */
    public static LiveReport start(ReportFiles files, Supplier<Run> current) {
        LiveReport report = new LiveReport(files, current);
        Runtime.getRuntime().addShutdownHook(report.lastWrite);
        report.writer.setDaemon(true);
        report.writer.start();
        return report;
    }

    public void changed() {
        changes.release();
    }

    /** Writes the report a last time. */
    @Override
    public void close() {
        try {
            finish();
        } finally {
            writer.interrupt();
            try {
                Runtime.getRuntime().removeShutdownHook(lastWrite);
            } catch (IllegalStateException shuttingDown) {
                // The hook runs after all, and finds nothing to do.
            }
        }
    }

    private void keepWriting() {
        try {
            while (true) {
                changes.acquire();
                changes.drainPermits();
                update();
                Thread.sleep(PAUSE_MILLIS);
            }
        } catch (InterruptedException closed) {
            // The last write is made.
        }
    }

    private synchronized void update() {
        try {
            if (!finished) {
                files.write(current.get());
            }
        } catch (UncheckedIOException | OutOfMemoryError passing) {
            // The next change tries again. If the last write fails too, the run ends with that error.
        }
    }

    private synchronized void finish() {
        if (!finished) {
            finished = true;
            // An interrupt would close the file under the write.
            boolean interrupted = Thread.interrupted();
            try {
                files.write(current.get());
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }
}
