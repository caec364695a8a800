package org.poolproof.prover.modular;

import static org.poolproof.prover.modular.Debts.AWAKE;
import static org.poolproof.prover.modular.Debts.BOUND_TO_SLEEP;
import static org.poolproof.prover.modular.Debts.ELSEWHERE;
import static org.poolproof.prover.modular.Debts.FIRST;
import static org.poolproof.prover.modular.Debts.LATE;
import static org.poolproof.prover.modular.Debts.QUEUED;
import static org.poolproof.prover.modular.Debts.UNBORN;
import static org.poolproof.prover.modular.Debts.bad;
import static org.poolproof.prover.modular.Debts.isEmpty;
import static org.poolproof.prover.modular.Debts.reached;
import static org.poolproof.prover.modular.Debts.sentence;
import static org.poolproof.prover.modular.Debts.state;
import static org.poolproof.prover.modular.Semantics.isPossible;
import static org.poolproof.prover.modular.Semantics.owing;
import static org.poolproof.prover.modular.ViewPart.CORE_MAY_TIME_OUT;
import static org.poolproof.prover.modular.ViewPart.FAILED_STARTS;
import static org.poolproof.prover.modular.ViewPart.FLAG;
import static org.poolproof.prover.modular.ViewPart.HAS_LOCK;
import static org.poolproof.prover.modular.ViewPart.HAS_PIN;
import static org.poolproof.prover.modular.ViewPart.HAS_STOP;
import static org.poolproof.prover.modular.ViewPart.HAS_TASK;
import static org.poolproof.prover.modular.ViewPart.HAS_WORKER;
import static org.poolproof.prover.modular.ViewPart.HOOK_THREW;
import static org.poolproof.prover.modular.ViewPart.INTERRUPT;
import static org.poolproof.prover.modular.ViewPart.LOCKED;
import static org.poolproof.prover.modular.ViewPart.LOWERED;
import static org.poolproof.prover.modular.ViewPart.MUST_WAKE_SUBMITTERS;
import static org.poolproof.prover.modular.ViewPart.NODE;
import static org.poolproof.prover.modular.ViewPart.NUDGED;
import static org.poolproof.prover.modular.ViewPart.OTHERS;
import static org.poolproof.prover.modular.ViewPart.OWES;
import static org.poolproof.prover.modular.ViewPart.PHASE;
import static org.poolproof.prover.modular.ViewPart.PINNED;
import static org.poolproof.prover.modular.ViewPart.SHARED;
import static org.poolproof.prover.modular.ViewPart.SLOTS;
import static org.poolproof.prover.modular.ViewPart.STARTING;
import static org.poolproof.prover.modular.ViewPart.STOPPING;
import static org.poolproof.prover.modular.ViewPart.SUBMITS;
import static org.poolproof.prover.modular.ViewPart.TASK;
import static org.poolproof.prover.modular.ViewPart.THREAD;
import static org.poolproof.prover.modular.ViewPart.TIDY;
import static org.poolproof.prover.modular.ViewPart.TIMED_OUT;
import static org.poolproof.prover.modular.ViewPart.WAITER;
import static org.poolproof.prover.modular.ViewPart.WALKING;
import static org.poolproof.prover.modular.ViewPart.WORD;
import static org.poolproof.prover.modular.ViewPart.heldIn;

import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.Event;
import org.poolproof.prover.automaton.Event.Kind;

/** What one edge does to one view, and which invariant it breaks, if any. */
@SuppressWarnings("EnumOrdinal") // An event carries a constant as its ordinal.
final class ViewStep {
    private static final int FORGIVEN_FAILURES = 3;

    private final Automaton automaton;
    private final Focus focus;
    private final Sleepers sleepers;
    private final SpareFlags spare;
    private final long before;
    private final Edge edge;
    private final Event event;
    private final Semantics.Sink sink;
    private long view;
    private boolean blocked;

    ViewStep(Semantics semantics, long before, Edge edge, Semantics.Sink sink) {
        automaton = semantics.automaton;
        focus = semantics.focus;
        sleepers = semantics.sleepers;
        spare = semantics.spare;
        this.before = before;
        this.edge = edge;
        this.sink = sink;
        event = edge.event();
        view = focus == Focus.GROWTH ? OWES.set(before, GrowthDebts.after(event, before, spare)) : before;
    }

    private void set(ViewPart part, int value) {
        view = part.set(view, value);
    }

    /** For a ghost that only one focus needs. */
    private void set(Focus needs, ViewPart part, int value) {
        set(part, focus == needs ? value : 0);
    }

    private void onlyIf(boolean condition) {
        blocked |= !condition;
    }

    private void require(boolean condition, @Nullable Invariant invariant, String sentence) {
        if (!blocked && !condition) {
            sink.fail(edge, invariant, sentence);
            blocked = true;
        }
    }

    void make() {
        boolean chosen = event.value() == Event.CHOSEN;
        switch (event.kind()) {
            case CTL -> throw new IllegalArgumentException("a step of the word needs the word after it");
            case BEGIN -> begin();
            case END -> end();
            case LEAVES_WORKER -> {
                require(!SLOTS.in(view), Invariant.COUNT_EXACT, "a slot is neither released nor handed to a worker.");
                onlyIf(focus != Focus.SLOTS);
                require(
                        false,
                        Invariant.TERMINATES,
                        "a worker stays registered with no thread to run it, and may swallow a wake-up.");
            }
            case LOCK -> {
                onlyIf(!LOCKED.in(view));
                set(LOCKED, 1);
                set(HAS_LOCK, 1);
                unpin();
            }
            case UNLOCK -> unlock();
            case AWAIT_LATCH -> awaitTermination();
            case OPEN_LATCH -> {
                require(
                        state(view) == RunState.TERMINATED,
                        Invariant.TERMINATES,
                        "those that await termination are woken before it.");
                set(WAITER, 0);
            }
            case PASS_LATCH -> onlyIf(state(view) == RunState.TERMINATED);
            case CORE_TIME_OUT_IS_ON -> set(Focus.SLOTS, CORE_MAY_TIME_OUT, 1);
            case READ_LIMITS -> set(LOWERED, 0);
            case LOWER_LIMITS -> set(Focus.SURPLUS, LOWERED, 1);
            case EMPTY -> onlyIf(isEmpty(view));
            case NOT_EMPTY -> onlyIf(!focus.followsQueue() || !isEmpty(view));
            case OFFER -> offer(chosen);
            case TAKE, TAKE_BACK, REMOVE -> take(chosen);
            case GONE -> onlyIf(!chosen || TASK.of(view) < QUEUED);
            case DRAIN_BEGINS ->
                require(
                        !HAS_TASK.in(view),
                        Invariant.ONE_FATE,
                        "the tasks that a drain took are lost in a second one.");
            case DRAIN -> {
                set(OTHERS, 0);
                if (TASK.of(view) >= QUEUED) {
                    take(true);
                }
            }
            case RUN -> run(chosen);
            case RUN_ENDS -> {
                restIfTaskNeverEnds();
                set(ViewPart.IN_TASK, 0);
                set(NUDGED, 0);
                if (runsChosenWorker(before)) {
                    // The task may have used up its interrupt.
                    set(PHASE, AWAKE);
                    finish(INTERRUPT.set(view, 0));
                }
            }
            case WAIT -> work("waits for a task");
            case TIME_OUT -> set(Focus.SLOTS, TIMED_OUT, 1);
            case WAIT_INTERRUPTED, CLEAR_INTERRUPT -> {
                set(NUDGED, 0);
                set(INTERRUPT, event.detail() == Event.CHOSEN ? 0 : INTERRUPT.of(view));
            }
            case WAIT_FAILS -> {
                set(NUDGED, 0);
                finish(automaton.node(NODE.of(view)).isChosen() ? INTERRUPT.set(view, 0) : view);
            }
            case INTERRUPT_CHOSEN -> {
                set(INTERRUPT, 1);
                set(STOPPING, HAS_STOP.in(view) ? 2 : STOPPING.of(view));
            }
            case INTERRUPT_MEMBER -> view = focus == Focus.WORKER ? owing(view, 0) : view;
            case HOOK -> {
                require(
                        TIDY.of(view) == 1,
                        Invariant.TERMINATED_ONCE,
                        "a thread runs the hook twice, or without having entered TIDYING.");
                set(TIDY, 2);
            }
            case HOOK_THROWS -> set(Focus.TASK, HOOK_THREW, 1);
            case WAKE_SUBMITTERS -> set(MUST_WAKE_SUBMITTERS, 0);
            case START -> start();
            case NO_THREAD, NO_MEMORY -> {
                set(FAILED_STARTS, Math.min(FORGIVEN_FAILURES, FAILED_STARTS.of(view) + STARTING.of(view)));
                set(STARTING, 0);
                onlyIf(focus != Focus.GROWTH || FAILED_STARTS.of(view) < FORGIVEN_FAILURES);
                if (edge.started() != Automaton.NONE) {
                    sink.also(edge, NODE.set(view & SHARED, edge.started()));
                }
            }
            case CONTRACT_BROKEN -> onlyIf(focus == Focus.SLOTS);
            case CHOOSE_WORKER -> {
                onlyIf(focus.followsWorker() && !PHASE.in(view));
                set(Focus.GROWTH, FLAG, SpareFlags.UNSET);
                set(Focus.SURPLUS, LOWERED, 1);
                set(PHASE, AWAKE);
                set(HAS_WORKER, 1);
            }
            case ASSIGN -> {
                // The thread that it now has may or may not have an interrupt from before.
                set(THREAD, event.value());
                finish(INTERRUPT.set(view, THREAD.in(view) ? 1 : 0));
                set(INTERRUPT, 0);
            }
            case HAS_THREAD -> onlyIf(THREAD.in(view) == (event.value() == 1));
            case FLAG_IS, CLAIM_FLAG -> {
                onlyIf(FLAG.of(view) == event.value());
                require(
                        event.kind() == Kind.FLAG_IS || THREAD.in(view),
                        Invariant.TERMINATES,
                        "a wake-up may go to a worker that has no thread.");
                set(FLAG, event.detail());
            }
            case FLAG_IS_NOT -> onlyIf(FLAG.of(view) != event.value());
            case SET_FLAG -> set(FLAG, event.value());
            case WALK_BEGINS -> set(WALKING, THREAD.in(view) ? 1 : 0);
            case WALK_MEETS_CHOSEN -> {
                onlyIf(PHASE.in(view));
                set(WALKING, 0);
            }
            case WALK_ENDS -> onlyIf(!WALKING.in(view) || !THREAD.in(view));
            case NOTE, RAISE_MAXIMUM, FINDS_MAXIMUM, FINDS_FLAG -> {}
            case BREACH -> require(false, Invariant.values()[event.value()], event.text());
            case UNFOLLOWED -> require(false, null, event.text());
        }
        finish(view);
    }

    private boolean runsChosenWorker(long at) {
        return HAS_WORKER.in(at) && PHASE.of(at) == Debts.IN_TASK;
    }

    /** Settles the debts of a step that may be taken, and passes it on. */
    private void finish(long after) {
        if (blocked) {
            return;
        }
        long next = after;
        if (HAS_WORKER.in(next)
                && (edge.next() == Automaton.NONE
                        || !automaton.node(edge.next()).hasChosen())) {
            // The chosen worker is gone for good, so another may be chosen.
            if (spare.contains(FLAG.of(next))) {
                sink.fail(edge, focus.owed, "a worker that is gone may still be counted as spare.");
                return;
            }
            next = HAS_WORKER.set(PHASE.set(FLAG.set(next, 0), 0), 0);
        }
        if (edge.next() == Automaton.NONE) {
            next &= SHARED;
        } else {
            next = NODE.set(next, edge.next());
            if (HAS_WORKER.in(next) && PHASE.of(next) != Debts.IN_TASK) {
                next = PHASE.set(
                        next,
                        automaton.node(edge.next()).isChosen() && SLOTS.in(next) && sleepers.isBoundToSleep(edge.next())
                                ? BOUND_TO_SLEEP
                                : AWAKE);
            }
            next = owing(next, debts(next));
        }
        if (isPossible(next)) {
            sink.step(edge, next);
        }
    }

    private int debts(long after) {
        return bad(focus, after) & (OWES.of(after) | ~bad(focus, before));
    }

    private void requireNoDebt() {
        int owed = debts(view) & ~(FAILED_STARTS.of(view) == FORGIVEN_FAILURES ? FIRST : 0);
        require(owed == 0, focus.owed, sentence(focus, owed));
    }

    private void restIfTaskNeverEnds() {
        if (focus == Focus.GROWTH) {
            requireNoDebt();
        }
    }

    private void awaitTermination() {
        require(
                heldIn(view) == 0 && !SLOTS.in(view) && !MUST_WAKE_SUBMITTERS.in(view),
                Invariant.TERMINATES,
                "a thread awaits termination while it holds something that others need.");
        requireNoDebt();
    }

    void changeWord(int word) {
        set(WORD, word);
        onlyIf(!focus.isOfRunningPool() || state(view) == RunState.RUNNING);
        if (event.value() > 0) {
            require(
                    (event.detail() & Event.AT_MOST_MAX) != 0,
                    Invariant.WITHIN_BOUND,
                    "a slot is reserved under a bound that may be above the maximum size.");
            require(
                    SLOTS.of(view) < 2,
                    Invariant.COUNT_EXACT,
                    "a thread reserves a slot while it holds one that it has reserved.");
            set(SLOTS, SLOTS.of(view) + 1);
            set(STARTING, focus.owed == Invariant.NEVER_STRANDED ? 1 : 0);
        } else if (event.value() < 0) {
            boolean keepsCore = (event.detail() & Event.AT_LEAST_CORE) != 0 || CORE_MAY_TIME_OUT.in(view);
            require(
                    keepsCore || !TIMED_OUT.in(view) || state(view) != RunState.RUNNING,
                    Invariant.KEEPS_CORE,
                    "a worker that has timed out may take the count below the current core size.");
            giveUpSlot();
        }
        if (state(view) != state(before)) {
            changeState();
        }
        finish(view);
    }

    private void giveUpSlot() {
        require(
                SLOTS.of(view) > ViewPart.IN_TASK.of(view),
                Invariant.COUNT_EXACT,
                "a thread releases or hands on a slot that it does not hold.");
        set(SLOTS, Math.max(0, SLOTS.of(view) - 1));
        set(STARTING, 0);
        if (!SLOTS.in(view)) {
            set(TIMED_OUT, 0);
            unpin();
        }
    }

    private void changeState() {
        if (state(before) == RunState.RUNNING) {
            set(Focus.TIDYING, MUST_WAKE_SUBMITTERS, 1);
        }
        if (state(view) == RunState.STOP) {
            set(Focus.WORKER, STOPPING, 1);
            set(Focus.WORKER, HAS_STOP, 1);
        } else if (state(view) == RunState.TIDYING) {
            require(
                    TASK.of(view) != QUEUED,
                    Invariant.FORWARD_ONLY,
                    "the pool enters TIDYING while an accepted task is queued.");
            set(TIDY, 1);
        } else if (state(view) == RunState.TERMINATED) {
            require(
                    TIDY.of(view) == 2,
                    Invariant.TERMINATED_ONCE,
                    "a thread enters TERMINATED without having run the hook.");
            set(TIDY, 0);
        }
    }

    private void unpin() {
        set(PINNED, HAS_PIN.in(view) ? 0 : PINNED.of(view));
        set(HAS_PIN, 0);
    }

    private void unlock() {
        set(LOCKED, 0);
        set(HAS_LOCK, 0);
        set(WALKING, 0);
        set(CORE_MAY_TIME_OUT, 0);
        endStopping();
    }

    private void endStopping() {
        set(STOPPING, HAS_STOP.in(view) ? 0 : STOPPING.of(view));
        set(HAS_STOP, 0);
    }

    private void begin() {
        if (event.detail() == Event.CHOSEN) {
            onlyIf(focus == Focus.TASK && TASK.of(view) == UNBORN);
            set(TASK, ELSEWHERE);
            set(HAS_TASK, 1);
            set(SUBMITS, isClosed() ? 2 : 1);
        }
    }

    /** Only a task that is running may queue itself again in SHUTDOWN. */
    private boolean isClosed() {
        return reached(view, ViewPart.IN_TASK.in(view) ? RunState.STOP : RunState.SHUTDOWN);
    }

    private void end() {
        Event.Result result = Event.Result.values()[event.value()];
        Event.Entry entry = Event.Entry.values()[event.detail()];
        boolean accepts = result == Event.Result.SUCCEEDS;
        if (SUBMITS.in(view)) {
            require(
                    !accepts || SUBMITS.of(view) == 1,
                    Invariant.CLOSED_AFTER_SHUTDOWN,
                    "a submission that began after a shutdown is accepted.");
            require(
                    accepts != HAS_TASK.in(view) || HOOK_THREW.in(view),
                    Invariant.ONE_FATE,
                    accepts
                            ? "a task is accepted, and is neither queued nor given to a worker."
                            : "a submission fails, and its task may still run.");
            set(SUBMITS, 0);
            set(HAS_TASK, 0);
        }
        if (entry == Event.Entry.REQUEUE) {
            return;
        }
        require(!SLOTS.in(view), Invariant.COUNT_EXACT, "a slot is neither released nor handed to a worker.");
        require(
                !TIDY.in(view),
                Invariant.TERMINATED_ONCE,
                "a thread enters TIDYING, and does not see termination through.");
        require(!HAS_LOCK.in(view), Invariant.TERMINATES, "a thread leaves with the lock.");
        require(
                !HAS_TASK.in(view) || result == Event.Result.HANDS_BACK || HOOK_THREW.in(view),
                Invariant.ONE_FATE,
                "an accepted task is lost.");
        require(
                !MUST_WAKE_SUBMITTERS.in(view),
                Invariant.TERMINATES,
                "a shutdown leaves the blocked submitters asleep.");
        endStopping();
        if (result != Event.Result.THROWS) {
            require(
                    entry != Event.Entry.SHUTDOWN || reached(view, RunState.SHUTDOWN),
                    Invariant.CLOSED_AFTER_SHUTDOWN,
                    "shutdown returns, and the pool is still RUNNING.");
            require(
                    entry != Event.Entry.SHUTDOWN_NOW || (reached(view, RunState.STOP) && !STOPPING.in(view)),
                    Invariant.INTERRUPTS_RIGHT,
                    "shutdownNow returns before the pool has stopped its workers.");
            require(
                    entry != Event.Entry.AWAIT_TERMINATION || !accepts || state(view) == RunState.TERMINATED,
                    Invariant.TERMINATES,
                    "awaitTermination answers true before the pool has terminated.");
        }
        requireNoDebt();
    }

    private void offer(boolean chosen) {
        if (!chosen) {
            set(OTHERS, focus.followsQueue() ? 1 : 0);
            return;
        }
        giveUpTask();
        require(
                SUBMITS.of(view) != 2,
                Invariant.CLOSED_AFTER_SHUTDOWN,
                "a submission that began after a shutdown is queued.");
        set(TASK, isClosed() ? LATE : QUEUED);
        if (state(view) == RunState.SHUTDOWN && !isClosed()) {
            set(PINNED, 1);
            set(HAS_PIN, 1);
        }
    }

    private void giveUpTask() {
        require(HAS_TASK.in(view), Invariant.ONE_FATE, "a task is run or passed on by a thread that no longer has it.");
        set(HAS_TASK, 0);
    }

    private void take(boolean chosen) {
        set(TIMED_OUT, 0);
        if (chosen) {
            onlyIf(TASK.of(view) >= QUEUED);
            set(TASK, ELSEWHERE);
            set(HAS_TASK, event.kind() == Kind.REMOVE ? 0 : 1);
        } else if (focus.followsQueue()) {
            onlyIf(OTHERS.in(view));
            finish(OTHERS.set(view, 0));
        }
    }

    private void work(String deed) {
        require(SLOTS.in(view), Invariant.COUNT_EXACT, "a thread " + deed + " without a slot.");
        if (focus != Focus.SLOTS) {
            require(
                    event.detail() >= 0,
                    Invariant.INTERRUPTS_RIGHT,
                    "a thread " + deed + " while it is not registered, so no interrupt can reach it.");
            require(!HAS_LOCK.in(view), Invariant.TERMINATES, "a thread " + deed + " while it holds the lock.");
            require(!HAS_TASK.in(view), Invariant.ONE_FATE, "an accepted task is lost.");
        }
        set(STARTING, 0);
        set(FAILED_STARTS, 0);
    }

    private void run(boolean chosen) {
        if (chosen) {
            giveUpTask();
        }
        work("runs a task");
        restIfTaskNeverEnds();
        set(ViewPart.IN_TASK, 1);
        set(PHASE, event.detail() == Event.CHOSEN ? Debts.IN_TASK : PHASE.of(view));
    }

    private void start() {
        giveUpSlot();
        set(FAILED_STARTS, 0);
        long started = SLOTS.set(NODE.set(0, edge.started()), 1);
        if (event.value() == Event.CHOSEN) {
            giveUpTask();
            started = HAS_TASK.set(started, 1);
        }
        if (event.detail() == Event.CHOSEN) {
            started = HAS_WORKER.set(started, 1);
            set(HAS_WORKER, 0);
            set(PHASE, AWAKE);
            set(THREAD, THREAD.in(view) ? Event.CALLER : Event.NOBODY);
            require(
                    !sleepers.isBoundToSleep(edge.started()),
                    focus.owed,
                    "a new worker may go to sleep without a look at the pool.");
        }
        if (focus == Focus.WORKER || focus == Focus.GROWTH) {
            // The new worker will look at the pool, so what is owed is its to give.
            started = OWES.set(started, debts(view) == 0 ? 0 : bad(focus, view));
            view = owing(view, 0);
        }
        if (!blocked) {
            sink.also(edge, started | (view & SHARED));
        }
    }
}
