package org.poolproof.executor;

import static org.poolproof.executor.DeadlineHeap.ABSENT;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a scheduled pool, its clock, and the threads that wait for an entry to fall due.
 *
 * <p>One waiter, the leader, sleeps until the first deadline, and the others follow. A new entry wakes the leader
 * only if it is due before the leader's alarm, and a removal lets it sleep on. Whoever stops waiting, for any reason,
 * calls a new leader if entries are left without one.
 */
final class TimerQueue {
    /** A time that never comes, and a wait without a limit. */
    static final long NEVER = Long.MAX_VALUE;

    private final long origin = System.nanoTime();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition alarm = lock.newCondition();
    private final Condition followers = lock.newCondition();

    // The lock guards the rest.
    private final DeadlineHeap heap = new DeadlineHeap();
    private long submissions;
    private boolean hasLeader;
    private long alarmTime;
    private int waitingWorkers;

    /** Whether a worker may be sleeping past its keep-alive time, for the sake of the entries. */
    private boolean overtime;

    /** Nanoseconds since the pool was made. Counted from there, times compare as plain numbers and never wrap. */
    long now() {
        return System.nanoTime() - origin;
    }

    /** The time that comes {@code nanos} after another, or {@link #NEVER} if that is past the end of the clock. */
    static long later(long time, long nanos) {
        long sum = time + nanos;
        return nanos > 0 && sum < time ? NEVER : sum;
    }

    /** Adds an entry. A task that is here already moves to the new deadline. */
    void add(Runnable entry, long deadline) {
        lock.lock();
        try {
            if (entry instanceof ScheduledTask<?> task) {
                if (task.sequence == 0) {
                    task.sequence = ++submissions;
                } else if (task.slot != ABSENT) {
                    heap.removeAt(heap.positionOf(task));
                }
            }
            heap.add(entry, deadline);
            if (!hasLeader) {
                followers.signal();
            } else if (deadline < alarmTime) {
                alarmTime = deadline;
                alarm.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    boolean remove(Runnable entry) {
        lock.lock();
        try {
            int position = positionOf(entry);
            if (position == ABSENT) {
                return false;
            }
            removeAt(position);
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Removes a task that the caller queued, unless it has run since and another thread has queued it again. */
    @SuppressWarnings("ReferenceEquality") // Threads are told apart by identity.
    boolean takeBack(ScheduledTask<?> task) {
        lock.lock();
        try {
            return (task.returnedBy == null || task.returnedBy == Thread.currentThread()) && remove(task);
        } finally {
            lock.unlock();
        }
    }

    boolean contains(Runnable entry) {
        lock.lock();
        try {
            return positionOf(entry) != ABSENT;
        } finally {
            lock.unlock();
        }
    }

    /** Forbids a task to start, unless a worker has taken it already. Says whether it did. */
    boolean bar(ScheduledTask<?> task) {
        lock.lock();
        try {
            if (task.slot == ABSENT) {
                return false;
            }
            task.barred = true;
            return true;
        } finally {
            lock.unlock();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Equal tasks are still separate entries.
    private int positionOf(Runnable entry) {
        if (entry instanceof ScheduledTask<?> task) {
            return heap.positionOf(task);
        }
        for (int position = 0; position < heap.size(); position++) {
            if (heap.get(position) == entry) {
                return position;
            }
        }
        return ABSENT;
    }

    private Runnable removeAt(int position) {
        Runnable entry = heap.removeAt(position);
        if (overtime && heap.size() == 0) {
            // The worker that stayed for the entries would otherwise sleep until a deadline that is gone.
            overtime = false;
            alarm.signal();
            followers.signalAll();
        }
        return entry;
    }

    int size() {
        lock.lock();
        try {
            return heap.size();
        } finally {
            lock.unlock();
        }
    }

    /** The entry with the first deadline, due or not. */
    @Nullable
    Runnable first() {
        lock.lock();
        try {
            heap.sort();
            return heap.size() == 0 ? null : heap.get(0);
        } finally {
            lock.unlock();
        }
    }

    /** A copy of the entries, in no particular order. */
    Runnable[] entries() {
        lock.lock();
        try {
            Runnable[] entries = new Runnable[heap.size()];
            for (int position = 0; position < entries.length; position++) {
                entries[position] = heap.get(position);
            }
            return entries;
        } finally {
            lock.unlock();
        }
    }

    /** Removes every entry, due or not, and returns them in order. */
    List<Runnable> removeAll() {
        List<Runnable> entries = new ArrayList<>();
        lock.lock();
        try {
            heap.sort();
            while (heap.size() > 0) {
                entries.add(removeAt(0));
            }
            return entries;
        } finally {
            lock.unlock();
        }
    }

    /** Removes the first entry if it is due. */
    @Nullable
    Runnable poll() {
        lock.lock();
        try {
            return heap.hasDue(now()) ? removeAt(0) : null;
        } finally {
            lock.unlock();
        }
    }

    /** Who is waiting for an entry. */
    enum Waiter {
        /** Gives up when its time is over. */
        CALLER,
        /** Stays past its time while there are entries and no other worker waits: the pool would only send it back. */
        WORKER
    }

    /** Removes the first entry once it is due. Returns null if the waiter gives up, after {@code nanos} at the least. */
    @Nullable
    Runnable await(Waiter waiter, long nanos) throws InterruptedException {
        int workers = waiter == Waiter.WORKER ? 1 : 0;
        lock.lockInterruptibly();
        waitingWorkers += workers;
        try {
            long now = now();
            long limit = later(now, nanos);
            while (!heap.hasDue(now)) {
                if (now < limit) {
                    sleep(now, limit);
                } else if (waiter == Waiter.WORKER && waitingWorkers == 1 && heap.size() > 0) {
                    overtime = true;
                    sleep(now, NEVER);
                } else {
                    return null;
                }
                now = now();
            }
            return removeAt(0);
        } finally {
            waitingWorkers -= workers;
            callLeader();
            lock.unlock();
        }
    }

    /** The thread that is leaving may have been the leader, or have used up the signal that called for one. */
    private void callLeader() {
        if (!hasLeader && heap.size() > 0) {
            followers.signal();
        }
    }

    private void sleep(long now, long limit) throws InterruptedException {
        if (hasLeader) {
            sleep(followers, now, limit);
            return;
        }
        hasLeader = true;
        alarmTime = Math.min(limit, heap.nextCheck());
        try {
            sleep(alarm, now, alarmTime);
        } finally {
            hasLeader = false;
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is in await.
    private static void sleep(Condition condition, long now, long until) throws InterruptedException {
        if (until == NEVER) {
            condition.await();
        } else {
            condition.awaitNanos(until - now);
        }
    }
}
