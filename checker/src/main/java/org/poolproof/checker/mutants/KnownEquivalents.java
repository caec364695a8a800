package org.poolproof.checker.mutants;

import java.util.List;
import org.poolproof.checker.mutants.Equivalents.Explanation;

/** The mechanical mutants that change nothing a caller could tell from another timing. The reasons are no proofs. */
final class KnownEquivalents {
    static final List<Explanation> ALL = List.of(
            new Explanation(
                    "AtomicCtl.advanceRunState-1-conditionals-boundary",
                    "d2589c28",
                    ">= becomes >. Where the state already is the target, the compare-and-set writes the word"
                            + " that it read."),
            new Explanation(
                    "WorkerLifecycle.getTask-1-conditionals-boundary",
                    "16a8ed2e",
                    "> becomes >=, so a worker at the maximum also asks to retire. tryRetire reads the limits"
                            + " and the word again, and refuses unless the count is above the maximum by then."),
            new Explanation(
                    "Sizing.lacksSpare-1-conditionals-boundary",
                    "84acff0a",
                    "< becomes <=, so a pool at its maximum also counts its spare workers, and may ask for a"
                            + " slot. tryReserve refuses unless the count is below the maximum by then. The comparison"
                            + " only saves that count."),
            new Explanation(
                    "Protocol.recheck-2-conditionals-boundary",
                    "ce47c5f4",
                    ">= becomes >, so a submitter that sees enough workers also asks for a slot. tryReserve"
                            + " reads the word again, and refuses unless there are too few by then."),
            new Explanation(
                    "Protocol.enqueue-1-null-return",
                    "0578998b",
                    "Null takes the place of REFUSED. Both callers ask only whether the answer is SUCCEEDED."),
            new Explanation(
                    "Protocol.shutdown-2-void-method-call",
                    "1d12489b",
                    "shutdown does not wake every idle worker. It still tries to terminate the pool, which"
                            + " wakes one if the queue is empty, and each wakes the next as it leaves. The line stays so"
                            + " that they leave together, and not one after another."),
            new Explanation(
                    "Protocol.submit-1-conditionals-boundary",
                    "a4197cc7",
                    "< becomes <=, so a submitter at the bound also asks for a slot. tryReserve reads the"
                            + " word again, and refuses unless the count is below the same bound by then."),
            new Explanation(
                    "WorkerSet.wakeIdle-1-increments",
                    "811a0b60",
                    "The count of woken workers goes down, so wakeIdle(1) wakes every idle worker. Its one"
                            + " caller has seen the pool drained, and the signal was to be handed on to each of them."),
            new Explanation(
                    "Worker.tryMarkBusy-1-boolean-false-return",
                    "fa00a5f0",
                    "The compare-and-set is still made. The worker then also takes the slow path, which sets"
                            + " its flag to busy under the lock."),
            new Explanation(
                    "Worker.tryWake-1-boolean-false-return",
                    "ef482dc7",
                    "The worker is still woken, but not counted, so wakeIdle(1) wakes every idle worker. Its"
                            + " one caller has seen the pool drained, and the signal was to be handed on to each of"
                            + " them."),
            new Explanation(
                    "WaitingRoom.resubmit-3-void-method-call",
                    "b5f1ef66",
                    "A yield is left out, as the scheduler may do anyway."),
            new Explanation(
                    "DeadlineHeap.add-2-math",
                    "ccbf1099",
                    "A new entry may join the heap before 256 newer ones have come."),
            new Explanation(
                    "DeadlineHeap.precedes-2-conditionals-boundary",
                    "9b1505c0",
                    "< becomes <=. Only futures that a caller put in the queue share a sequence number, and those with one deadline have no order."),
            new Explanation("BackOff.afterLostOffer-1-void-method-call", "d9ae019b", "A pause is left out."),
            new Explanation("Waiters.spin-1-void-method-call", "cbe6df9b", "A pause is left out."),
            new Explanation(
                    "Waiters.spin-3-conditionals-boundary",
                    "cbe6df9b",
                    "The count of vain waits wraps one later, which changes only which waits spin."),
            new Explanation(
                    "Slots.move-1-void-method-call",
                    "0ce8fa21",
                    "A hint stays stale, and the next walk steps over one more slot."),
            new Explanation(
                    "Slots.walkAndPoll-1-void-method-call",
                    "71beb875",
                    "A hint stays stale, and the next poll walks over the same holes."));

    private KnownEquivalents() {}
}
