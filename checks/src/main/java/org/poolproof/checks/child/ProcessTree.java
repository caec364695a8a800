package org.poolproof.checks.child;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A process and its descendants, which all end when this is closed or when our JVM shuts down. */
final class ProcessTree implements AutoCloseable {
    /** Listing descendants reads the whole process table, which would disturb a stress test if done often. */
    private static final long SCAN_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Thread hook = new Thread(this::end, "poolproof-child-reaper");
    private final Set<ProcessHandle> descendants = new HashSet<>();
    private @Nullable Process root;
    private boolean ended;
    private long lastScan = System.nanoTime();

    private ProcessTree() {}

    /**
     * Starts the root, with nothing on its standard input.
     *
     * @throws InterruptedException if our JVM is shutting down
     */
    static ProcessTree start(ProcessBuilder builder) throws IOException, InterruptedException {
        ProcessTree tree = new ProcessTree();
        try {
            // Before the start, so that no signal falls between the two.
            Runtime.getRuntime().addShutdownHook(tree.hook);
        } catch (IllegalStateException shuttingDown) {
            throw new InterruptedException("the JVM is shutting down");
        }
        try {
            tree.startRoot(builder);
            return tree;
        } catch (IOException | RuntimeException e) {
            tree.close();
            throw e;
        }
    }

    private synchronized void startRoot(ProcessBuilder builder) throws IOException, InterruptedException {
        if (ended) {
            throw new InterruptedException("the JVM is shutting down");
        }
        root = builder.start();
        root.getOutputStream().close();
    }

    synchronized Process root() {
        if (root == null) {
            throw new IllegalStateException("not started");
        }
        return root;
    }

    /** Remembers the descendants: once the root has crashed, nothing else leads to them. */
    synchronized void noteDescendants() {
        if (System.nanoTime() - lastScan > SCAN_INTERVAL_NANOS) {
            descendants.removeIf(process -> !process.isAlive());
            root().descendants().forEach(descendants::add);
            lastScan = System.nanoTime();
        }
    }

    private synchronized void end() {
        if (!ended && root != null) {
            root.descendants().forEach(descendants::add);
            // The root goes first, so that it cannot replace a descendant.
            root.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            root.onExit().completeOnTimeout(root, 10, TimeUnit.SECONDS).join();
        }
        ended = true;
    }

    @Override
    public void close() {
        end();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook runs after all, and finds nothing to do.
        }
    }
}
