package org.poolproof.stress.rig;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.ForkedMain;
import org.openjdk.jcstress.infra.runners.AbstractThread;

/**
 * Ends a forked JVM in which an actor never returns, and prints where each thread stands. jcstress alone would wait for
 * half a minute, or for ever if the actor sticks during its warm-up.
 *
 * <p>It also ends one that goes on for long after a pool has hung, since the workers of such pools may spin for ever.
 */
public final class Watchdog {
    /** The exit status of a JVM that was stuck. */
    public static final int STUCK = 77;

    /** The exit status of a JVM that was stuck in the user's method, which says nothing about the pool. */
    public static final int NO_POOL = 78;

    /** What stands before the outcome of the sample that hung, in the output of a JVM that was ended for it. */
    public static final String HUNG = "A sample hung: ";

    /** Whether this JVM was forked to run one race. No other is ours to end. */
    static final boolean IN_FORK = System.getProperty("sun.java.command", "").contains(ForkedMain.class.getName());

    private static final long PERIOD_NANOS = MILLISECONDS.toNanos(400);
    private static final long AFTER_A_HANG_NANOS = MILLISECONDS.toNanos(1500);
    private static final int FRAMES = 10;
    private static final int STACKS = 6;

    private static final AtomicInteger making = new AtomicInteger();

    private static volatile boolean progressed;
    private static volatile @Nullable String hang;

    static {
        if (IN_FORK) {
            Thread watchdog = new Thread(Watchdog::watch, "poolproof-watchdog");
            watchdog.setDaemon(true);
            watchdog.start();
        }
    }

    private Watchdog() {}

    static void noteProgress() {
        // Mostly a read, so that the actors do not fight over this line.
        if (!progressed) {
            progressed = true;
        }
    }

    /** Calls the user's code that makes a pool. */
    static <T> T whileMaking(Supplier<T> maker) {
        making.incrementAndGet();
        try {
            return maker.get();
        } finally {
            making.decrementAndGet();
        }
    }

    static void noteHang(String outcome) {
        if (IN_FORK) {
            hang = outcome;
        }
    }

    /** One hang settles the verdict, so the rest of a fork's samples need not be waited for. */
    static boolean sawHang() {
        return hang != null;
    }

    private static void watch() {
        do {
            progressed = false;
            LockSupport.parkNanos(PERIOD_NANOS);
            // Longer than an arbiter's wait, which can say more about a hang than we can.
        } while (!sawHang()
                && (progressed || Patience.burnUntil(() -> progressed || sawHang(), 2 * Patience.LIMIT_NANOS)));
        if (sawHang()) {
            // Time for jcstress to finish, and to hand over its counts.
            LockSupport.parkNanos(AFTER_A_HANG_NANOS);
            System.out.println("\n" + HUNG + hang);
        }
        printStacks();
        Runtime.getRuntime().halt(!sawHang() && making.get() > 0 ? NO_POOL : STUCK);
    }

    /** Prints the actors first, and threads that stand at the same place only once. */
    private static void printStacks() {
        Thread self = Thread.currentThread();
        Thread.getAllStackTraces().entrySet().stream()
                .filter(entry -> entry.getKey() != self && entry.getKey().getThreadGroup() == self.getThreadGroup())
                .sorted(Comparator.comparing(entry -> !(entry.getKey() instanceof AbstractThread)))
                .collect(groupingBy(
                        entry -> frames(entry.getValue()),
                        LinkedHashMap::new,
                        mapping(entry -> entry.getKey().getName(), toList())))
                .entrySet()
                .stream()
                .limit(STACKS)
                .forEach(stack -> System.out.println(title(stack.getValue()) + stack.getKey()));
        System.out.flush();
    }

    private static String title(List<String> threads) {
        return threads.get(0) + (threads.size() > 1 ? " and " + (threads.size() - 1) + " more" : "");
    }

    private static String frames(StackTraceElement[] stack) {
        return Stream.of(stack).limit(FRAMES).map(frame -> "\n    at " + frame).collect(joining());
    }
}
