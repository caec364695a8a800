package org.poolproof.executor;

import static org.poolproof.executor.DeadlineHeap.ABSENT;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.queue.Waiters;

/**
 * The entries of a scheduled pool, its clock, and the threads that wait for an entry to fall due.
 *
 * <p>One waiter, the leader, sleeps until the first deadline, and the others follow. A new entry wakes the leader
 * only if it is due before the leader's alarm, and a removal lets it sleep on. Whoever stops waiting, for any reason,
 * calls a new leader if entries are left without one.
 *
 * <p>It uses its monitor and parks, because on JDK 17 a {@code ReentrantLock} and its conditions allocate, also when
 * they are called after an entry has been added or taken.
 */
final class TimerQueue {
    /** A time that never comes, and a wait without a limit. */
    static final long NEVER = Long.MAX_VALUE;

    private final long origin = System.nanoTime();

    /** Written under the monitor. */
    private volatile @Nullable Thread leader;

    private final Waiters followers = new Waiters(() -> leader == null, Waiters.Order.NEWEST_FIRST, 0);

    // The monitor guards the rest.
    private final DeadlineHeap heap = new DeadlineHeap();
    private long submissions;
    private long alarmTime;
    private int sleepingWorkers;

    /** The worker that sleeps past its keep-alive time, for the sake of the entries. */
    private @Nullable Thread overtime;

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
    synchronized void add(Runnable entry, long deadline) {
        if (entry instanceof ScheduledTask<?> task) {
            if (task.sequence == 0) {
                task.sequence = ++submissions;
            } else if (task.slot != ABSENT) {
                heap.removeAt(heap.positionOf(task));
            }
        }
        heap.add(entry, deadline);
        if (leader == null) {
            followers.signal();
        } else if (deadline < alarmTime) {
            alarmTime = deadline;
            LockSupport.unpark(leader);
        }
    }

    synchronized boolean remove(Runnable entry) {
        int position = positionOf(entry);
        if (position == ABSENT) {
            return false;
        }
        removeAt(position);
        return true;
    }

    /** Removes a task that the caller queued, unless it has run since and another thread has queued it again. */
    @SuppressWarnings("ReferenceEquality") // Threads are told apart by identity.
    synchronized boolean takeBack(ScheduledTask<?> task) {
        // While the task is out of the queue, its worker may be writing the field.
        return contains(task) && (task.returnedBy == null || task.returnedBy == Thread.currentThread()) && remove(task);
    }

    synchronized boolean contains(Runnable entry) {
        return positionOf(entry) != ABSENT;
    }

    /** Forbids a task to start, unless a worker has taken it already. Says whether it did. */
    synchronized boolean bar(ScheduledTask<?> task) {
        if (task.slot == ABSENT) {
            return false;
        }
        task.barred = true;
        return true;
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
        if (overtime != null && heap.size() == 0) {
            // The worker that stayed for the entries would otherwise sleep until a deadline that is gone.
            LockSupport.unpark(overtime);
        }
        return entry;
    }

    synchronized int size() {
        return heap.size();
    }

    /** The entry with the first deadline, due or not. */
    synchronized @Nullable Runnable first() {
        heap.sort();
        return heap.size() == 0 ? null : heap.get(0);
    }

    /** A copy of the entries, in no particular order. */
    synchronized Runnable[] entries() {
        Runnable[] entries = new Runnable[heap.size()];
        for (int position = 0; position < entries.length; position++) {
            entries[position] = heap.get(position);
        }
        return entries;
    }

    /** Removes every entry, due or not, and returns them in order. */
    synchronized List<Runnable> removeAll() {
        // Its whole room first, so that no entry is out of the heap with nowhere to go.
        List<Runnable> entries = new ArrayList<>(heap.size());
        heap.sort();
        while (heap.size() > 0) {
            entries.add(removeAt(0));
        }
        return entries;
    }

    /** Gives the first entry to {@code sink} if it is due, and removes it unless that throws. */
    synchronized boolean moveDueTo(Consumer<Runnable> sink) {
        if (!heap.hasDue(now())) {
            return false;
        }
        Runnable entry = heap.get(0);
        sink.accept(entry);
        // The sink is the caller's code, and may have used this queue.
        remove(entry);
        return true;
    }

    /** Removes the first entry if it is due. */
    synchronized @Nullable Runnable poll() {
        return heap.hasDue(now()) ? removeAt(0) : null;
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
        Waiters.throwIfInterrupted();
        long limit = nanos == NEVER ? NEVER : later(now(), nanos);
        for (boolean slept = false; ; slept = true) {
            long sleep;
            boolean leads;
            synchronized (this) {
                if (slept) {
                    endSleep(waiter);
                }
                long now = now();
                boolean due = heap.hasDue(now);
                if (due || (now >= limit && !staysForEntries(waiter))) {
                    Runnable entry = due ? removeAt(0) : null;
                    callLeader();
                    return entry;
                }
                leads = leader == null;
                long until = beginSleep(waiter, now < limit ? limit : NEVER, leads);
                sleep = until == NEVER ? NEVER : until - now;
            }
            sleep(waiter, sleep, leads);
        }
    }

    private boolean staysForEntries(Waiter waiter) {
        if (waiter == Waiter.CALLER || sleepingWorkers > 0 || heap.size() == 0) {
            return false;
        }
        overtime = Thread.currentThread();
        return true;
    }

    /** Returns the time to wake at. */
    private long beginSleep(Waiter waiter, long limit, boolean leads) {
        sleepingWorkers += waiter == Waiter.WORKER ? 1 : 0;
        if (!leads) {
            return limit;
        }
        leader = Thread.currentThread();
        alarmTime = Math.min(limit, heap.nextCheck());
        return alarmTime;
    }

    @SuppressWarnings("ReferenceEquality") // Threads are told apart by identity.
    private void endSleep(Waiter waiter) {
        sleepingWorkers -= waiter == Waiter.WORKER ? 1 : 0;
        if (leader == Thread.currentThread()) {
            leader = null;
        }
        if (overtime == Thread.currentThread()) {
            overtime = null;
        }
    }

    /** The thread that is leaving may have been the leader, or have used up the signal that called for one. */
    private void callLeader() {
        if (leader == null && heap.size() > 0) {
            followers.signal();
        }
    }

    private void sleep(Waiter waiter, long nanos, boolean leads) throws InterruptedException {
        try {
            if (!leads) {
                followers.await(nanos);
            } else {
                Waiters.park(this, nanos);
                Waiters.throwIfInterrupted();
            }
        } catch (Throwable gaveUp) {
            synchronized (this) {
                endSleep(waiter);
                callLeader();
            }
            throw gaveUp;
        }
    }
}
