package org.poolproof.explorer.programs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.race;
import static org.poolproof.explorer.programs.Threads.start;
import static org.poolproof.explorer.programs.Threads.thrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** One clock, which never goes back and may jump ahead at any point. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Clocks {
    private static volatile boolean flag;
    private static volatile long stamp;

    private Clocks() {}

    @Expect({"true, true", "true, false"})
    public static void neverGoesBackAndMayJump() throws Exception {
        race(() -> stamp = System.nanoTime());
        long now = System.nanoTime();
        outcome(now - stamp >= 0, now - stamp > 1_000_000_000);
    }

    @Expect("true")
    public static void sleepsAddUp() throws Exception {
        long start = System.currentTimeMillis();
        for (int i = 0; i < 3; i++) {
            Thread.sleep(10);
        }
        outcome(System.currentTimeMillis() - start >= 30);
    }

    @Expect({"true", "false"})
    public static void sleepsOfTwoThreadsOverlap() throws Exception {
        long start = System.nanoTime();
        race(() -> Thread.sleep(10), () -> Thread.sleep(10));
        outcome(NANOSECONDS.toMillis(System.nanoTime() - start) >= 20);
    }

    @Expect({"true", "false"})
    public static void pollingUntilADeadlineConcludes() throws Exception {
        start(() -> flag = true);
        long deadline = System.currentTimeMillis() + 60_000;
        while (!flag && System.currentTimeMillis() < deadline) {
            Thread.sleep(1);
        }
        outcome(flag);
    }

    @Expect
    public static void spinningOnTheClockEnds() {
        long start = System.nanoTime();
        while (System.nanoTime() - start < 1000) {}
    }

    @Expect(violated = "in monitor.wait(0)")
    public static void waitForWhatIsLeftMayBeForEver() throws Exception {
        Object monitor = new Object();
        long deadline = System.currentTimeMillis() + 100;
        synchronized (monitor) {
            while (System.currentTimeMillis() < deadline) {
                monitor.wait(Math.max(0, deadline - System.currentTimeMillis()));
            }
        }
    }

    @Expect(value = "TimeoutException", note = "Time-outs were relied on")
    public static void timeOutThatIsNeededIsNamed() {
        outcome(thrownBy(() -> new CompletableFuture<>().get(5, MILLISECONDS)));
    }

    @Expect(violated = "never ends")
    public static void timedWaitsForEverAreNoEnd() throws Exception {
        while (!new CountDownLatch(1).await(1, MILLISECONDS)) {}
    }

    private record Due(long at) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(at - System.nanoTime(), NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(at - ((Due) other).at, 0);
        }
    }

    @Expect("true")
    public static void delayQueueGivesNothingEarly() throws Exception {
        DelayQueue<Due> queue = new DelayQueue<>();
        start(() -> queue.add(new Due(System.nanoTime() + 5000)));
        outcome(queue.take().at - System.nanoTime() <= 0);
    }

    @Expect({"[soon, late]", "[late, soon]"})
    public static void scheduledPoolRunsByTheClock() throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        List<String> order = new ArrayList<>();
        Future<?> late = pool.schedule(() -> order.add("late"), 20, MILLISECONDS);
        pool.schedule(() -> order.add("soon"), 10, MILLISECONDS).get();
        late.get();
        pool.shutdown();
        outcome(order);
    }

    @Expect
    public static void periodicTaskConcludes() throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        CountDownLatch twice = new CountDownLatch(2);
        pool.scheduleAtFixedRate(twice::countDown, 0, 10, MILLISECONDS);
        twice.await();
        pool.shutdownNow();
    }
}
