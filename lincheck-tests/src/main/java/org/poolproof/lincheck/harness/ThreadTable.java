package org.poolproof.lincheck.harness;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The threads of a race: which have ended, which are asleep in {@link Waiting}, and how the next ones will be made. */
public final class ThreadTable {
    static final String RACER = "racer-";

    private final List<Thread> workers = new ArrayList<>();
    private final List<Thread> racers = new ArrayList<>();
    private final List<Thread> tooLate = new ArrayList<>();
    private final Set<Thread> ended = new HashSet<>();

    /** In order of arrival, since Lincheck must be able to repeat an invocation. */
    private final Map<Thread, BooleanSupplier> asleep = new LinkedHashMap<>();

    private final Queue<FactoryFailure> script = new ArrayDeque<>();
    private @Nullable Runnable interlude;

    /** Lincheck would follow a constructor, and all the collections that it makes. */
    static ThreadTable create() {
        return new ThreadTable();
    }

    String nameWorker() {
        return "worker-" + (workers.size() + 1);
    }

    String nameRacer() {
        return RACER + (racers.size() + 1);
    }

    void addWorker(Thread thread, boolean afterStop) {
        workers.add(thread);
        if (afterStop) {
            tooLate.add(thread);
        }
    }

    void addRacer(Thread thread) {
        racers.add(thread);
    }

    void end() {
        ended.add(Thread.currentThread());
    }

    public boolean isOver(BooleanSupplier condition) {
        return Thread.currentThread().isInterrupted() || condition.getAsBoolean();
    }

    void fallAsleep(BooleanSupplier condition) {
        asleep.put(Thread.currentThread(), condition);
    }

    void wakeUp() {
        asleep.remove(Thread.currentThread());
    }

    /** Takes one sleeper whose condition holds off the list. */
    @Nullable
    Thread nextDue() {
        for (Map.Entry<Thread, BooleanSupplier> sleeper : asleep.entrySet()) {
            if (sleeper.getValue().getAsBoolean()) {
                Thread due = sleeper.getKey();
                asleep.remove(due);
                return due;
            }
        }
        return null;
    }

    boolean haveRacersEnded() {
        return ended.containsAll(racers);
    }

    boolean haveWorkersEnded() {
        return liveWorkers() == 0;
    }

    /** Whether no worker can take a step until another thread does something. */
    boolean isAtRest() {
        return workers.stream().filter(this::isLive).allMatch(this::isAsleep);
    }

    private boolean isAsleep(Thread thread) {
        BooleanSupplier condition = asleep.get(thread);
        return condition != null && !thread.isInterrupted() && !condition.getAsBoolean();
    }

    public int liveWorkers() {
        return (int) workers.stream().filter(this::isLive).count();
    }

    public int workersMade() {
        return workers.size();
    }

    /** Whether a thread was started that was still being made when {@code shutdownNow} returned. */
    public boolean hasStartedTooLate() {
        return tooLate.stream().anyMatch(ThreadTable::isStarted);
    }

    private boolean isLive(Thread thread) {
        return isStarted(thread) && !ended.contains(thread);
    }

    private static boolean isStarted(Thread thread) {
        return thread.getState() != Thread.State.NEW;
    }

    public void plan(FactoryFailure... failures) {
        Collections.addAll(script, failures);
    }

    public boolean isPlanSpent() {
        return script.isEmpty();
    }

    /** Has the factory do something first, while its caller holds a slot. */
    public void duringNextThread(Runnable action) {
        interlude = action;
    }

    @Nullable
    Runnable takeInterlude() {
        Runnable action = interlude;
        interlude = null;
        return action;
    }

    @Nullable
    FactoryFailure nextFailure() {
        return script.poll();
    }
}
