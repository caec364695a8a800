package org.poolproof.checks.child;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The first class of every child JVM. It calls the real main class, exits when that returns, and ends the child if the
 * parent is killed too abruptly to do so.
 */
final class ChildMain {
    private static final int UNCAUGHT_EXCEPTION = 70;
    private static final int ORPHANED = 71;

    private ChildMain() {}

    /** Takes the parent's process id, the main class, and its arguments. */
    @SuppressWarnings("CatchAndPrintStackTrace") // Standard error is the child's log.
    public static void main(String[] args) {
        long parent = Long.parseLong(args[0]);
        Thread watcher = new Thread(() -> haltWithout(parent), "poolproof-parent-watcher");
        watcher.setDaemon(true);
        watcher.start();
        Runtime.getRuntime().addShutdownHook(new Thread(ChildMain::endDescendants));

        int status = UNCAUGHT_EXCEPTION;
        try {
            Method main = Class.forName(args[1]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
            status = 0;
        } catch (InvocationTargetException e) {
            e.getTargetException().printStackTrace();
        } catch (ReflectiveOperationException | LinkageError e) {
            e.printStackTrace();
        }
        // The workers of a broken pool would otherwise keep this JVM alive.
        System.exit(status);
    }

    private static void haltWithout(long parent) {
        // Asks who our parent is now, because a killed process counts as alive until someone reaps it.
        while (ProcessHandle.current()
                .parent()
                .filter(now -> now.pid() == parent)
                .isPresent()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(250));
        }
        endDescendants();
        Runtime.getRuntime().halt(ORPHANED);
    }

    private static void endDescendants() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
}
