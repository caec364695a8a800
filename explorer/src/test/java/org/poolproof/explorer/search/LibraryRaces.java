package org.poolproof.explorer.search;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.poolproof.explorer.search.Race.Outcomes;

/** At least one race for each library model. On this JVM the same code meets the real class. */
final class LibraryRaces {
    private LibraryRaces() {}

    abstract static class BufferScript extends Race {
        final List<Object> log = new ArrayList<>();

        abstract BlockingQueue<String> ofCapacityTwo();

        @Override
        void first() throws InterruptedException {
            BlockingQueue<String> queue = ofCapacityTwo();
            log.add(queue.offer("x"));
            queue.put("y");
            log.add(queue.offer("z"));
            log.add(queue.offer("z", 0, MICROSECONDS));
            log.add(queue.remainingCapacity());
            log.add(queue.toArray(new String[0])[1]);
            log.add(queue.remove("z"));
            log.add(queue.remove("x"));
            log.add(queue.peek());
            queue.add("w");
            queue.removeIf("y"::equals);
            log.add(queue.contains("y"));
            log.add(queue.drainTo(log));
            log.add(queue.poll(0, MICROSECONDS));
            Thread.currentThread().interrupt();
            try {
                queue.take();
            } catch (InterruptedException e) {
                log.add(Thread.interrupted());
            }
        }

        @Override
        void second() {}

        @Override
        public Object[] outcome() {
            return log.toArray();
        }
    }

    private static final String BUFFER_LOG = "true, false, false, 0, y, false, true, y, false, w, 1, null, false";

    @Outcomes(BUFFER_LOG)
    static class LinkedQueue extends BufferScript {
        @Override
        BlockingQueue<String> ofCapacityTwo() {
            return new LinkedBlockingQueue<>(2);
        }
    }

    @Outcomes(BUFFER_LOG)
    static class ArrayQueue extends BufferScript {
        @Override
        BlockingQueue<String> ofCapacityTwo() {
            return new ArrayBlockingQueue<>(2);
        }
    }

    @Outcomes({"x, null", "null, null"})
    static class TimedPollMayExpire extends Race {
        final BlockingQueue<String> queue = new LinkedBlockingQueue<>();

        @Override
        void first() throws InterruptedException {
            a = queue.poll(50, MICROSECONDS);
        }

        @Override
        void second() {
            queue.add("x");
        }
    }

    @Outcomes({"x, null", "interrupted, null"})
    static class TakeAgainstInterrupt extends Race {
        final BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);

        @Override
        void first() {
            try {
                a = queue.take();
            } catch (InterruptedException e) {
                a = "interrupted";
            }
        }

        @Override
        void second() {
            one.interrupt();
            queue.add("x");
        }
    }

    @Outcomes({"x, true", "null, false"})
    static class HandOffNeedsAWaiter extends Race {
        final BlockingQueue<String> queue = new SynchronousQueue<>();

        @Override
        void first() throws InterruptedException {
            a = queue.poll(200, MICROSECONDS);
        }

        @Override
        void second() {
            b = queue.offer("x");
        }
    }

    @Outcomes("x, 0")
    static class HandOffMeets extends Race {
        final BlockingQueue<String> queue = new SynchronousQueue<>();

        @Override
        void first() throws InterruptedException {
            a = queue.take();
        }

        @Override
        void second() throws InterruptedException {
            queue.put("x");
            b = queue.size() + queue.remainingCapacity();
        }
    }

    /** A tryLock can see a lock that is otherwise taken and released within one step. */
    @Outcomes({"2, true", "2, false"})
    static class TryLockSeesTheHolder extends Race {
        final ReentrantLock lock = new ReentrantLock();

        @Override
        @SuppressWarnings("LockNotBeforeTry") // Nothing in between can throw.
        void first() {
            lock.lock();
            lock.lock();
            a = lock.getHoldCount();
            lock.unlock();
            lock.unlock();
        }

        @Override
        void second() {
            boolean taken = lock.tryLock();
            if (taken) {
                lock.unlock();
            }
            b = taken;
        }
    }

    @Outcomes({"true, null", "false, null", "interrupted, null"})
    static class TimedAwait extends Race {
        final ReentrantLock lock = new ReentrantLock();
        final Condition changed = lock.newCondition();
        boolean ready;

        @Override
        void first() {
            lock.lock();
            try {
                for (long left = 100_000; !ready && left > 0; ) {
                    left = changed.awaitNanos(left);
                }
                a = ready;
            } catch (InterruptedException e) {
                a = lock.isHeldByCurrentThread() ? "interrupted" : "lost the lock";
            } finally {
                lock.unlock();
            }
        }

        @Override
        void second() {
            one.interrupt();
            lock.lock();
            try {
                ready = true;
                changed.signal();
            } finally {
                lock.unlock();
            }
        }
    }

    @Outcomes("2")
    static class OwnSynchronizer extends LanguageRaces.Counting {
        static final class Mutex extends AbstractQueuedSynchronizer {
            private static final long serialVersionUID = 1L;

            @Override
            protected boolean tryAcquire(int unused) {
                return compareAndSetState(0, 1);
            }

            @Override
            protected boolean tryRelease(int unused) {
                setState(0);
                return true;
            }
        }

        final Mutex mutex = new Mutex();

        @Override
        void first() {
            mutex.acquire(1);
            int before = count;
            count = before + 1;
            mutex.release(1);
        }
    }

    /** The permit is kept if the unpark comes first; and a park may return without one. */
    @Outcomes({"true, null", "false, null"})
    static class ParkAndUnpark extends Race {
        volatile boolean unparked;

        @Override
        void first() {
            LockSupport.park();
            a = unparked;
        }

        @Override
        void second() {
            unparked = true;
            LockSupport.unpark(one);
        }
    }

    @Outcomes("3, 0")
    static class LatchAndAdder extends Race {
        final CountDownLatch latch = new CountDownLatch(1);
        final LongAdder adder = new LongAdder();

        @Override
        void first() throws InterruptedException {
            adder.increment();
            latch.await();
            a = adder.sum();
        }

        @Override
        void second() {
            adder.add(2);
            latch.countDown();
            latch.countDown();
            b = latch.getCount();
        }
    }

    @Outcomes("true, false, true, started twice, mine, cause")
    static class LifeOfAThread extends Race {
        final ThreadLocal<String> local = ThreadLocal.withInitial(() -> "initial");
        Object[] results;

        @Override
        void first() throws InterruptedException {
            Thread child = new Thread(() -> {
                throw new IllegalStateException(new Error(local.get()));
            });
            child.setUncaughtExceptionHandler((thread, e) -> b = e.getCause() instanceof Error ? "cause" : "none");
            local.set("mine");
            boolean wasNew = child.getState() == Thread.State.NEW;
            child.start();
            child.join();
            try {
                child.start();
            } catch (IllegalThreadStateException e) {
                a = "started twice";
            }
            boolean ended = child.getState() == Thread.State.TERMINATED;
            results = new Object[] {wasNew, child.isAlive(), ended, a, local.get(), b};
        }

        @Override
        void second() {}

        @Override
        public Object[] outcome() {
            return results;
        }
    }

    @Outcomes("true, false")
    static class ValuesOfClasses extends Race {
        final ClassValue<Boolean> isRunnable = new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> type) {
                return Runnable.class.isAssignableFrom(type);
            }
        };

        @Override
        void first() {
            a = isRunnable.get(Thread.class);
        }

        @Override
        void second() {
            b = isRunnable.get(Object.class);
        }
    }

    @Outcomes({"x, fails fast", "y, fails fast"})
    static class SetInAnyOrder extends Race {
        final Set<Object> set = new HashSet<>();

        @Override
        void first() {
            set.add(one);
            set.add(two);
            set.add(two);
            Iterator<Object> members = set.iterator();
            a = members.next().equals(one) ? "x" : "y";
            set.add(this);
            try {
                b = members.next();
            } catch (ConcurrentModificationException e) {
                b = set.size() == 3 ? "fails fast" : "miscounts";
            }
        }

        @Override
        void second() {}
    }

    @Outcomes("1, 2")
    static class OverlappingCopy extends Race {
        @Override
        void first() {
            int[] numbers = {1, 2, 3};
            System.arraycopy(numbers, 0, numbers, 1, 2);
            a = numbers[1];
            b = numbers[2];
        }

        @Override
        void second() {}
    }
}
