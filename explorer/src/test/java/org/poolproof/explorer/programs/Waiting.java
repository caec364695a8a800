package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.race;
import static org.poolproof.explorer.programs.Threads.start;
import static org.poolproof.explorer.programs.Threads.thrownBy;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Threads, locks, queues and executors, where a model could leave out what the real class does. */
@SuppressWarnings({
    "WaitNotInLoop",
    "UnnecessaryAsync",
    "StaticGuardedByInstance",
    "ThreadPriorityCheck",
    "FutureReturnValueIgnored",
    "LockNotBeforeTry"
}) // Many are meant to be wrong.
public final class Waiting {
    private static volatile boolean flag;
    private static int count;

    private Waiting() {}

    @Expect(violated = "in LockSupport.park()")
    public static void contendedLockUsesUpThePermit() throws Exception {
        Lock lock = new ReentrantLock();
        Thread sleeper = start(() -> {
            while (!flag) {
                lock.lock();
                lock.unlock();
                LockSupport.park();
            }
        });
        lock.lock();
        flag = true;
        LockSupport.unpark(sleeper);
        lock.unlock();
    }

    @Expect
    public static void lockThatNobodyElseTakesLeavesThePermit() {
        Lock lock = new ReentrantLock();
        Thread sleeper = start(() -> {
            while (!flag) {
                lock.lock();
                lock.unlock();
                LockSupport.park();
            }
        });
        flag = true;
        LockSupport.unpark(sleeper);
    }

    @Expect(violated = "in permits.acquire(")
    public static void fairSemaphoresFirstWaiterBlocksTheRest() throws Exception {
        Semaphore permits = new Semaphore(1, true);
        race(() -> permits.acquire(2), () -> {
            permits.acquire(1);
            permits.release(2);
        });
    }

    @Expect(violated = "no thread can go on")
    public static void synchronizerWhoseReleaseWakesNobody() throws Exception {
        AbstractQueuedSynchronizer mutex = new AbstractQueuedSynchronizer() {
            @Override
            protected boolean tryAcquire(int unused) {
                return compareAndSetState(0, 1);
            }

            @Override
            protected boolean tryRelease(int unused) {
                setState(0);
                return false;
            }
        };
        Threads.Body body = () -> {
            mutex.acquire(1);
            mutex.release(1);
        };
        race(body, body);
    }

    @Expect("[1, 2, 3], IllegalStateException, [2, 3], 5")
    public static void iteratorsSinksAndEntriesAreReal() {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(List.of(1, 2));
        Iterator<Integer> iterator = queue.iterator();
        queue.add(3);
        List<Integer> seen = new ArrayList<>();
        iterator.forEachRemaining(seen::add);
        Map<String, Integer> map = new ConcurrentHashMap<>(Map.of("k", 1));
        map.entrySet().iterator().next().setValue(5);
        outcome(seen, thrownBy(() -> queue.drainTo(new ArrayBlockingQueue<>(1))), queue, map.get("k"));
    }

    @Expect({"1", "2"})
    public static void functionGivenToComputeIsNotIndivisible() throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        race(() -> map.compute(1, (key, old) -> count++), () -> map.compute(2, (key, old) -> count++));
        outcome(count);
    }

    @Expect(
            "IllegalThreadStateException, IllegalArgumentException, IllegalArgumentException, true, IllegalThreadStateException, true")
    public static void threadKeepsItsContract() throws Exception {
        Thread daemon = new Thread(() -> {});
        daemon.setDaemon(true);
        daemon.start();
        daemon.join();
        outcome(
                thrownBy(() -> Thread.currentThread().setDaemon(true)),
                thrownBy(() -> daemon.setPriority(11)),
                thrownBy(() -> Thread.sleep(-1)),
                daemon.isDaemon(),
                thrownBy(daemon::start),
                daemon.getThreadGroup() == null);
    }

    @Expect({"RUNNABLE", "BLOCKED"})
    public static void stateOfALiveThreadIsItsOwn() {
        synchronized (Waiting.class) {
            outcome(start(() -> {
                        synchronized (Waiting.class) {
                            count++;
                        }
                    })
                    .getState());
        }
    }

    @Expect(violated = "seen waiting")
    public static void waitThatThrowsIsShownForAMoment() throws Exception {
        Thread waiter = start(() -> {
            synchronized (Waiting.class) {
                Thread.currentThread().interrupt();
                try {
                    Waiting.class.wait();
                } catch (InterruptedException expected) {
                    // It never sleeps.
                }
            }
        });
        if (waiter.getState() == Thread.State.WAITING) {
            throw new AssertionError("seen waiting");
        }
    }

    @Expect
    public static void spinUntilAnotherThreadWaits() throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        Thread waiter = start(latch::await);
        while (waiter.getState() != Thread.State.WAITING) {
            Thread.yield();
        }
        latch.countDown();
    }

    @Expect(violated = "in Thread.sleep(")
    public static void endlessSleepDoesNotReturn() throws Exception {
        Thread.sleep(Long.MAX_VALUE);
    }

    @Expect("InterruptedException")
    public static void groupInterruptsItsThreads() {
        ThreadGroup group = new ThreadGroup("sleepers");
        new Thread(group, () -> outcome(thrownBy(() -> Thread.sleep(Long.MAX_VALUE)))).start();
        group.interrupt();
    }

    @Expect(violated = "AssertionError: woke early")
    public static void waitMayEndForNoReason() throws Exception {
        Object monitor = new Object();
        race(
                () -> {
                    synchronized (monitor) {
                        if (!flag) {
                            monitor.wait();
                        }
                        assert flag : "woke early";
                    }
                },
                () -> {
                    synchronized (monitor) {
                        flag = true;
                        monitor.notify();
                    }
                });
    }

    @Expect({"true", "false"})
    public static void weakCasMayFail() {
        outcome(new AtomicInteger().weakCompareAndSetVolatile(0, 1));
    }

    static synchronized boolean isCounted() {
        return count > 0;
    }

    @Expect(note = "could starve")
    public static void pollingUnderALockLetsTheSetterIn() throws Exception {
        race(
                () -> {
                    while (!isCounted()) {}
                },
                () -> {
                    synchronized (Waiting.class) {
                        count++;
                    }
                });
    }

    @Expect(violated = "never ends, with thread-1 in a loop")
    public static void spinOnAFlagThatNobodySets() throws Exception {
        race(() -> {
            for (int spins = 0; !flag; spins++) {}
        });
    }

    @Expect(note = "not to overflow")
    public static void spinWithACounterThatDecidesConcludes() throws Exception {
        race(() -> flag = true, () -> {
            for (int spins = 0; !flag; spins++) {
                if (spins > 100 || (spins & 7) == 0) {
                    Thread.yield();
                }
            }
        });
    }

    @Expect
    public static void daemonMayRunForEver() {
        Thread daemon = new Thread(() -> {
            while (!flag) {
                LockSupport.parkNanos(1000);
            }
        });
        daemon.setDaemon(true);
        daemon.start();
    }

    @Expect(violated = "no thread can go on")
    public static void poolThatIsNeverShutDownKeepsTheJvmAlive() throws Exception {
        Executors.newFixedThreadPool(1).submit(() -> 1).get();
    }

    @Expect({"true, 0", "true, 1", "false, 1"})
    public static void cancelRacesTheTask() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        AtomicInteger runs = new AtomicInteger();
        boolean cancelled = pool.submit(runs::incrementAndGet).cancel(true);
        pool.shutdown();
        while (!pool.awaitTermination(1, TimeUnit.MINUTES)) {}
        outcome(cancelled, runs);
    }

    @Expect(violated = "no thread can go on")
    public static void taskWaitsForATaskBehindIt() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> pool.submit(() -> 1).get()).get();
        pool.shutdown();
    }

    @Expect("7")
    public static void futuresCombine() {
        CompletableFuture<Integer> given = new CompletableFuture<>();
        start(() -> given.complete(3));
        outcome(CompletableFuture.supplyAsync(() -> 2)
                .thenApply(n -> 2 * n)
                .thenCombine(given, Integer::sum)
                .join());
    }

    @Expect("2")
    public static void readWriteLock() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        Threads.Body writer = () -> {
            lock.writeLock().lock();
            count++;
            lock.writeLock().unlock();
        };
        race(writer, writer, () -> {
            lock.readLock().lock();
            lock.readLock().unlock();
        });
        outcome(count);
    }

    @Expect("2")
    public static void stampedLock() throws Exception {
        StampedLock lock = new StampedLock();
        Threads.Body writer = () -> {
            long stamp = lock.writeLock();
            count++;
            lock.unlockWrite(stamp);
        };
        race(writer, writer);
        outcome(count);
    }

    @Expect("2, 2, 1")
    public static void barriersAddersAndQueues() throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(2);
        LongAdder adder = new LongAdder();
        Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 1);
        Threads.Body body = () -> {
            adder.add(local.get());
            queue.add(1);
            local.set(5);
            barrier.await();
        };
        race(body, body);
        outcome(adder.sum(), queue.size(), local.get());
    }

    @Expect("1")
    public static void phaser() throws Exception {
        Phaser phaser = new Phaser(2);
        race(phaser::arriveAndAwaitAdvance, phaser::arriveAndAwaitAdvance);
        outcome(phaser.getPhase());
    }

    @Expect(violated = "no thread can go on")
    public static void notifyDoesNotReachAConditionsWaiter() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        lock.lock();
        Threads.start(() -> {
            lock.lock();
            Object monitor = condition;
            synchronized (monitor) {
                monitor.notifyAll();
            }
            lock.unlock();
        });
        condition.awaitUninterruptibly();
    }
}
