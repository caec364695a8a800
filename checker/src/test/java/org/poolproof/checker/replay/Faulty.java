package org.poolproof.checker.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.poolproof.explorer.Explore;

/** Programs with one fault each, which between them need every kind of order that a debugger is given. */
@SuppressWarnings({
    "WaitNotInLoop",
    "LockNotBeforeTry",
    "FutureReturnValueIgnored",
    "ClassInitializationDeadlock",
    "ThreadJoinLoop"
})
public final class Faulty {
    private static int count;
    private static boolean ready;
    private static volatile boolean flag;

    private Faulty() {}

    private interface Body {
        void run() throws Exception;
    }

    private static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }

    private static void together(Body... bodies) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Body body : bodies) {
            threads.add(start(body));
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    public static void lostUpdate() throws InterruptedException {
        together(() -> count++, () -> count++);
        assert count == 2 : "a \"quote\", a \\u000a, ${name}, */ and \u00e9";
    }

    public static void checkThenPut() throws InterruptedException {
        Map<String, String> map = new ConcurrentHashMap<>();
        Body claim = () -> {
            if (!map.containsKey("key")) {
                assert map.put("key", "value") == null;
            }
        };
        together(claim, claim);
    }

    public static void lostNotify() throws InterruptedException {
        Object monitor = new Object();
        together(
                () -> {
                    if (!flag) {
                        synchronized (monitor) {
                            monitor.wait();
                        }
                    }
                },
                () -> {
                    flag = true;
                    synchronized (monitor) {
                        monitor.notifyAll();
                    }
                });
    }

    @SuppressWarnings("StaticGuardedByInstance") // The program runs once, with one monitor.
    public static void briefWait() throws InterruptedException {
        Object monitor = new Object();
        synchronized (monitor) {
            start(() -> {
                synchronized (monitor) {
                    count++;
                }
            });
            monitor.wait(1);
            assert count == 0;
        }
    }

    public static void stolenSignal() throws InterruptedException {
        Lock lock = new ReentrantLock();
        Condition some = lock.newCondition();
        Body take = () -> {
            lock.lock();
            if (count == 0) {
                some.await();
            }
            assert count-- > 0;
            lock.unlock();
        };
        Body put = () -> {
            lock.lock();
            count++;
            some.signalAll();
            lock.unlock();
        };
        together(take, take, put, put);
    }

    public static void awaitsOnce() throws InterruptedException {
        Lock lock = new ReentrantLock();
        Condition set = lock.newCondition();
        lock.lock();
        start(() -> {
            lock.lock();
            flag = true;
            set.signal();
            lock.unlock();
        });
        set.await();
        assert flag;
        lock.unlock();
    }

    public static void parksOnce() {
        Thread waiter = start(() -> {
            LockSupport.park();
            assert flag;
        });
        flag = true;
        LockSupport.unpark(waiter);
    }

    public static void asynchronousIncrements() {
        AtomicInteger total = new AtomicInteger();
        Runnable increment = () -> total.set(total.get() + 1);
        CompletableFuture.allOf(CompletableFuture.runAsync(increment), CompletableFuture.runAsync(increment))
                .join();
        assert total.get() == 2;
    }

    public static void starvedPool() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(() -> pool.submit(() -> 1).get()).get();
        pool.shutdown();
    }

    public static void longTimeOut() throws Exception {
        CompletableFuture<String> answer = new CompletableFuture<>();
        start(() -> answer.complete("late"));
        answer.get(1, TimeUnit.HOURS);
    }

    public static void leaseExpires() {
        long until = System.currentTimeMillis() + 500;
        if (System.currentTimeMillis() < until) {
            assert System.currentTimeMillis() < until;
        }
    }

    public static void sleepsForADay() throws InterruptedException {
        long start = System.nanoTime();
        Thread.sleep(TimeUnit.DAYS.toMillis(1));
        assert System.nanoTime() - start < 1000;
    }

    public static void politeThreads() throws InterruptedException {
        Lock one = new ReentrantLock();
        Lock other = new ReentrantLock();
        together(() -> takeBoth(one, other), () -> takeBoth(other, one));
    }

    private static void takeBoth(Lock first, Lock second) {
        for (first.lock(); !second.tryLock(); first.lock()) {
            first.unlock();
        }
        second.unlock();
        first.unlock();
    }

    private static final class Hen {
        static final int AGE = Egg.AGE + count;
    }

    private static final class Egg {
        static final int AGE = Hen.AGE + count;
    }

    public static void initialisersWait() throws InterruptedException {
        together(() -> flag = Hen.AGE > 0, () -> flag = Egg.AGE > 0);
    }

    public static void unluckyNumbers() {
        assert new Random().nextInt(50) != 17 || !Explore.choose("a", "b", "c").equals("c");
    }

    public static void unluckyFraction() {
        assert Math.random() < 0.9;
    }

    public static void missedHandOff() throws InterruptedException {
        SynchronousQueue<Integer> queue = new SynchronousQueue<>();
        together(queue::take, () -> queue.offer(1));
    }

    public static void takesThoughInterrupted() throws InterruptedException {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        Thread taker = start(() -> {
            try {
                queue.take();
                assert !Thread.interrupted();
            } catch (InterruptedException expected) {
                // It may see the interrupt first.
            }
        });
        taker.interrupt();
        queue.put(1);
    }

    public static void staleRead() throws InterruptedException {
        together(
                () -> {
                    count = 1;
                    ready = true;
                },
                () -> {
                    assert !ready || count == 1;
                });
    }

    /** The explorer's stack traces are empty, so the faults below are none on a real JVM. */
    private static boolean isInterpreted() {
        return new Throwable().getStackTrace().length == 0;
    }

    public static void throwsOnlyInTheExplorer() {
        assert !isInterpreted();
    }

    public static void hangsOnlyInTheExplorer() throws InterruptedException {
        BlockingQueue<String> queue = new LinkedBlockingQueue<>(isInterpreted() ? List.of() : List.of("one"));
        queue.take();
    }
}
