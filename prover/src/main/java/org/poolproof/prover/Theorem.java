package org.poolproof.prover;

import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.modular.Focus;
import org.poolproof.prover.obligation.Obligations;

/** The invariants that are proved by induction, each with exactly what is claimed and what that rests on. */
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
enum Theorem {
    FORWARD_ONLY(
            Invariant.FORWARD_ONLY,
            List.of(Focus.TASK),
            "Proved: every write keeps the state or moves it along an edge of the diagram, and no accepted task is queued at TIDYING."),
    COUNT_EXACT(
            Invariant.COUNT_EXACT,
            List.of(),
            "Proved: on every path, an activation releases or hands on only a slot that it holds, waits for tasks and runs them only with one, and ends with none. So the count equals the slots that are held."),
    WITHIN_BOUND(
            Invariant.WITHIN_BOUND,
            List.of(Focus.SURPLUS),
            "Proved: only tryReserve raises the count, by one, and never past its bound, which is at most a maximum size that the caller has read.",
            "Proved: a worker waits only after it has seen the count within the limits, and whoever lowers them wakes it. So a running pool whose workers all wait is within its maximum, and within its core size unless some wait has a time-out."),
    KEEPS_CORE(
            Invariant.KEEPS_CORE,
            List.of(),
            "Proved: while the pool is RUNNING, a worker that has timed out gives up its slot only if that leaves the current core size, or core time-out is on."),
    ONE_FATE(
            Invariant.ONE_FATE,
            List.of(Focus.TASK),
            "Proved: a task is with one thread or in the queue until it is run, handed back or removed, or its submission fails. A submission fails just if its caller still has the task.",
            "Assumed: the termination hook does not throw. The futures of the scheduled pool are outside core, and are not read."),
    NEVER_STRANDED(
            Invariant.NEVER_STRANDED,
            List.of(Focus.TASK, Focus.GROWTH),
            "Proved: while a task is queued with no slot taken, or in a pool that is closed to it, some thread is under way that cannot end or sleep until that is over.",
            "Proved: even if tasks never end, a running pool that grows first does not come to rest with a task queued below its maximum size, unless a call has failed three times in a row to start a thread.",
            Theorem.THREADS_COME,
            "Not proved: that the pool comes to rest, so that no thread runs for ever outside a task."),
    CLOSED_AFTER_SHUTDOWN(
            Invariant.CLOSED_AFTER_SHUTDOWN,
            List.of(Focus.TASK),
            "Proved: a shutdown returns only once the state has left RUNNING, and a submission that begins then is neither queued nor accepted."),
    INTERRUPTS_RIGHT(
            Invariant.INTERRUPTS_RIGHT,
            List.of(Focus.WORKER),
            "Proved: before STOP no task runs with an interrupt from the pool. Once shutdownNow has returned, each task that runs has been interrupted."),
    TERMINATED_ONCE(
            Invariant.TERMINATED_ONCE,
            List.of(),
            "Proved: TIDYING is entered at most once, at count 0, which it keeps, so no task is running. Only the thread that entered it runs the hook, exactly once, and then enters TERMINATED."),
    TERMINATES(
            Invariant.TERMINATES,
            List.of(Focus.TASK, Focus.TIDYING, Focus.WORKER),
            "Proved: a pool that has shut down comes to rest only in TERMINATED, with no worker and no thread in awaitTermination asleep. awaitTermination answers true only in TERMINATED. No thread sleeps with the lock, and a shutdown calls Host.wakeSubmitters.",
            Theorem.THREADS_COME,
            "Not proved: that it comes to rest, so that no loop or chain of wake-ups runs for ever.");

    static final String ON_THE_WORD =
            "Assumed: each volatile operation of AtomicInteger is atomic and sequentially consistent, and nothing outside core reaches the word by reflection.";

    private static final String THREADS_COME =
            "Assumed: tasks end, and no call fails three times in a row to start a thread, the last time with no worker left.";

    private static final List<String> ON_THREADS = List.of(
            "Assumed: a thread from the factory runs its body once if its start returns, and never if its start throws. Nobody else starts it once the factory has returned it, and the factory does not run the body on its caller's thread.",
            "Assumed: the limits have 0 <= core <= max and 1 <= max, and the function that changes them does not call the pool. A walk over the worker set, under the lock, meets each worker that has a thread, as it does in every state of the real set with three.",
            "Assumed: any allocation in core may fail, but there is no StackOverflowError, no null where core's types allow none, and no overflow of an int that steps by one away from 0.");

    private static final String ON_THE_HOST =
            "Assumed of the queue and the host: each queue operation is atomic, and a drain ends on an empty queue. A wait sleeps only on an empty queue, and ends at an interrupt. An offer or wait that throws has moved no task. isEmpty, size, remainingCapacity, takeBack, drain, wakeSubmitters and Thread.interrupt do not throw, except that the first three may run out of memory. Whoever removes a task calls afterRemoval, and only a running task is queued again in SHUTDOWN. Our own host's drain may run out of memory too, which is left to the explorer.";

    final Invariant invariant;

    /** The proofs that it needs. Each needs the one of the slots. */
    final List<Focus> needs;

    private final List<String> claim;

    Theorem(Invariant invariant, List<Focus> needs, String... claim) {
        this.invariant = invariant;
        this.needs = Stream.concat(Stream.of(Focus.SLOTS), needs.stream()).toList();
        this.claim = List.of(claim);
    }

    List<String> notes() {
        List<String> onTheHost = needs.size() > 1 ? List.of(ON_THE_HOST) : List.of();
        return Stream.of(claim, List.of(ON_THE_WORD), ON_THREADS, onTheHost)
                .flatMap(List::stream)
                .toList();
    }

    /** The invariants of one proof are proved together, so each rests on all the others. */
    Obligations conclude(Obligations lemmas) {
        return lemmas.about(invariant.label(), List.copyOf(lemmas.refuted().keySet()));
    }
}
