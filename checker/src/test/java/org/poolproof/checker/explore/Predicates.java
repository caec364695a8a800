package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.poolproof.checker.explore.PoolState.Fate;
import org.poolproof.checker.explore.PoolState.Task;
import org.poolproof.core.RunState;

/** What {@link QuestionsTest} asks. */
public final class Predicates {
    private static final Set<RunState> CLOSED = EnumSet.complementOf(EnumSet.of(RunState.RUNNING));
    private static final List<Integer> SEEN = new ArrayList<>();
    private static final AtomicInteger PEAK = new AtomicInteger();
    private static int last;

    private Predicates() {}

    public static boolean always(PoolState pool) {
        return true;
    }

    public static boolean withinMax(PoolState pool) {
        return pool.workerCount() <= pool.maxSize();
    }

    public static boolean rejectsOnlyWhenFull(PoolState pool) {
        return pool.tasks(Fate.REJECTED) == 0 || pool.submitted() > pool.maxSize() + pool.queueCapacity();
    }

    public static boolean addsUp(PoolState pool) {
        return pool.busyWorkers() <= pool.workerCount()
                && pool.busyWorkers() <= pool.liveWorkers()
                && pool.queued() <= pool.tasks(Fate.WAITING)
                && pool.started().size() == pool.tasks(Fate.RUNNING) + pool.tasks(Fate.RAN)
                && Stream.of(Fate.values())
                        .allMatch(fate -> pool.tasks(fate)
                                == pool.tasks().stream()
                                        .filter(task -> task.fate() == fate)
                                        .count());
    }

    /** TIDYING lasts for only a few steps of one thread. */
    public static boolean neverTidies(PoolState pool) {
        return pool.runState() != RunState.TIDYING;
    }

    public static boolean closed(PoolState pool) {
        return CLOSED.contains(pool.runState());
    }

    public static boolean terminated(PoolState pool) {
        return pool.runState() == RunState.TERMINATED;
    }

    public static boolean ended(PoolState pool) {
        return pool.stateName().equals("ENDED");
    }

    public static boolean twoBusy(PoolState pool) {
        return pool.busyWorkers() == 2;
    }

    public static boolean oneRan(PoolState pool) {
        return pool.tasks(Fate.RAN) > 0;
    }

    public static boolean oneIsRejected(PoolState pool) {
        return pool.tasks(Fate.REJECTED) > 0;
    }

    /** It takes a time-out, which need not come. */
    public static boolean idleAgain(PoolState pool) {
        return pool.tasks(Fate.RAN) > 0 && pool.workerCount() == 0;
    }

    public static boolean oneRuns(PoolState pool) {
        return pool.tasks(Fate.RUNNING) > 0;
    }

    public static boolean atRest(PoolState pool) {
        return pool.atRest();
    }

    public static boolean restsWithNothingQueued(PoolState pool) {
        return !pool.atRest() || pool.queued() == 0;
    }

    /** The last step of a run ends the task and its thread at once, and yet there is a moment between the two. */
    public static boolean restsOnceATaskRan(PoolState pool) {
        return pool.tasks(Fate.RAN) == 0 || pool.atRest();
    }

    public static boolean inOrder(PoolState pool) {
        Map<Integer, Integer> latest = new HashMap<>();
        for (Task task : pool.started()) {
            Integer earlier = latest.put(task.submitter(), task.number());
            if (earlier != null && earlier > task.number()) {
                return false;
            }
        }
        return true;
    }

    public static boolean inOrderOfAll(PoolState pool) {
        return IntStream.range(0, pool.started().size())
                .allMatch(i -> pool.started().get(i).number() == i);
    }

    public static boolean forward(PoolState before, PoolState after) {
        return after.runState().compareTo(before.runState()) >= 0;
    }

    public static boolean oneChangeAtATime(PoolState before, PoolState after) {
        return Math.abs(after.workerCount() - before.workerCount())
                        + Math.abs(after.submitted() - before.submitted())
                        + Math.abs(after.liveWorkers() - before.liveWorkers())
                        + Math.abs(after.tasks(Fate.RAN) - before.tasks(Fate.RAN))
                <= 1;
    }

    public static boolean neverShrinks(PoolState before, PoolState after) {
        return after.workerCount() >= before.workerCount();
    }

    public static boolean alwaysSubmits(PoolState before, PoolState after) {
        return after.submitted() > before.submitted();
    }

    public static boolean staysAtRest(PoolState before, PoolState after) {
        return !before.atRest() || after.atRest();
    }

    public static boolean throwsUp(PoolState pool) {
        throw new IllegalStateException("at " + pool.queued());
    }

    public static boolean swallows(PoolState pool) {
        try {
            return pool.tasks(Fate.RAN) == 0 || pool.liveWorkers() == 0;
        } catch (RuntimeException e) {
            return true;
        }
    }

    public static boolean remembers(PoolState pool) {
        boolean slowly = pool.workerCount() <= last + 1;
        last = pool.workerCount();
        return slowly;
    }

    public static boolean collects(PoolState pool) {
        return Stream.of(pool).allMatch(each -> SEEN.add(each.queued()));
    }

    public static boolean keepsAPeak(PoolState pool) {
        return peak(pool.workerCount()) < 9;
    }

    private static int peak(int count) {
        return PEAK.accumulateAndGet(count, Math::max);
    }

    public static boolean hidesItsState(PoolState pool) {
        String key = Predicates.class.getName();
        return System.getProperties().remove(key) != null || System.setProperty(key, "") != null;
    }

    /** A pool whose one thread never rests: it naps when it finds no task. */
    public static Executor napping() {
        Queue<Runnable> queue = new LinkedBlockingQueue<>();
        new Thread(() -> {
                    while (true) {
                        try {
                            Runnable task = queue.poll();
                            if (task == null) {
                                Thread.sleep(1);
                            } else {
                                task.run();
                            }
                        } catch (Throwable e) {
                            // It goes on with the next.
                        }
                    }
                })
                .start();
        return queue::add;
    }
}
