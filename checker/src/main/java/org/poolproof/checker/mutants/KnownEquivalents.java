package org.poolproof.checker.mutants;

import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checker.mutants.Equivalents.Explanation;

/** The mechanical mutants that change nothing a caller could tell from another timing. The reasons are no proofs. */
final class KnownEquivalents {
    private static final String PAUSE = "A pause is left out, or has another length.";
    private static final String STALE_HINT =
            "A hint is lower than it could be, so a later call walks or counts further.";
    private static final String OPEN_UPDATE =
            "An update of the count of holes never ends, so from then on each segment is asked.";

    static final List<Explanation> ALL = Stream.of(
                    in(
                            "AtomicCtl.advanceRunState",
                            "d2589c28",
                            ">= becomes >. Where the state already is the target, the compare-and-set writes the word that"
                                    + " it read.",
                            "1-conditionals-boundary"),
                    in(
                            "WorkerLifecycle.getTask",
                            "16a8ed2e",
                            "> becomes >=, so a worker at the maximum also asks to retire. tryRetire reads the limits and"
                                    + " the word again, and refuses unless the count is above the maximum by then.",
                            "1-conditionals-boundary"),
                    in(
                            "Sizing.lacksSpare",
                            "84acff0a",
                            "< becomes <=, so a pool at its maximum also counts its spare workers, and may ask for a slot."
                                    + " tryReserve refuses unless the count is below the maximum by then. The comparison only saves"
                                    + " that count.",
                            "1-conditionals-boundary"),
                    in(
                            "Protocol.recheck",
                            "ce47c5f4",
                            ">= becomes >, so a submitter that sees enough workers also asks for a slot. tryReserve reads"
                                    + " the word again, and refuses unless there are too few by then.",
                            "2-conditionals-boundary"),
                    in(
                            "Protocol.enqueue",
                            "0578998b",
                            "Null takes the place of REFUSED. Both callers ask only whether the answer is SUCCEEDED.",
                            "1-null-return"),
                    in(
                            "Protocol.shutdown",
                            "1d12489b",
                            "shutdown does not wake every idle worker. It still tries to terminate the pool, which wakes"
                                    + " one if the queue is empty, and each wakes the next as it leaves. The line stays so that they"
                                    + " leave together, and not one after another.",
                            "2-void-method-call"),
                    in(
                            "Protocol.submit",
                            "a4197cc7",
                            "< becomes <=, so a submitter at the bound also asks for a slot. tryReserve reads the word"
                                    + " again, and refuses unless the count is below the same bound by then.",
                            "1-conditionals-boundary"),
                    in(
                            "WorkerSet.wakeIdle",
                            "811a0b60",
                            "The count of woken workers goes down, so wakeIdle(1) wakes every idle worker. Its one caller"
                                    + " has seen the pool drained, and the signal was to be handed on to each of them.",
                            "1-increments"),
                    in(
                            "Worker.tryMarkBusy",
                            "fa00a5f0",
                            "The compare-and-set is still made. The worker then also takes the slow path, which sets its"
                                    + " flag to busy under the lock.",
                            "1-boolean-false-return"),
                    in(
                            "Worker.tryWake",
                            "ef482dc7",
                            "The worker is still woken, but not counted, so wakeIdle(1) wakes every idle worker. Its one"
                                    + " caller has seen the pool drained, and the signal was to be handed on to each of them.",
                            "1-boolean-false-return"),
                    in(
                            "WorkerLifecycle.runReadyTask",
                            "470f28df",
                            "The worker takes its next task by the waiting path, which it may always do.",
                            "2-conditionals-boundary",
                            "1-boolean-false-return"),
                    in(
                            "PoolHost.takesWithoutWaiting",
                            "9e23f608",
                            "The worker takes its next task by the waiting path, which it may always do.",
                            "1-boolean-false-return"),
                    in(
                            "WaitingRoom.resubmit",
                            "b5f1ef66",
                            "A yield is left out or added, as the scheduler may do anyway.",
                            "3-void-method-call",
                            "5-negate-conditionals"),
                    in(
                            "WaitingRoom.resubmit",
                            "b5f1ef66",
                            "Null takes the place of REFUSED. The caller asks only whether the answer is SUCCEEDED.",
                            "2-null-return"),
                    in(
                            "WaitingRoom.workerWillWait",
                            "ee7392ae",
                            "A hand-off is always empty. Beside any other queue a submitter is woken once more, and looks"
                                    + " before it tries.",
                            "2-negate-conditionals"),
                    in(
                            "TimerQueue.add",
                            "e872032a",
                            "The leader is also woken for an entry that is due at its alarm, and sleeps again.",
                            "1-conditionals-boundary"),
                    in(
                            "TimerQueue.callLeader",
                            "c3a4cef4",
                            "A follower is also called when no entry is left, and sleeps again as the leader.",
                            "1-conditionals-boundary"),
                    in(
                            "TimerQueue.later",
                            "549dfca6",
                            "The sum equals the time only for a delay of 0, which then meets one of the two comparisons at"
                                    + " most.",
                            "1-conditionals-boundary",
                            "2-conditionals-boundary"),
                    in(
                            "DeadlineHeap.add",
                            "ccbf1099",
                            "A new entry joins the heap sooner or later. It does so in any case before it may be the"
                                    + " first.",
                            "2-math",
                            "2-negate-conditionals",
                            "1-conditionals-boundary"),
                    in(
                            "DeadlineHeap.precedes",
                            "9b1505c0",
                            "< becomes <=. Only futures that a caller put in the queue share a sequence number, and those"
                                    + " with one deadline have no order.",
                            "2-conditionals-boundary"),
                    in(
                            "DeadlineHeap.removeAt",
                            "ea954deb",
                            "The heap also shrinks at the very edge of its rule, where its entries fit in half of the new"
                                    + " size.",
                            "2-conditionals-boundary",
                            "3-conditionals-boundary",
                            "4-conditionals-boundary"),
                    in(
                            "DeadlineHeap.shrink",
                            "a73beb04",
                            "One free slot is copied too, and it holds null.",
                            "2-conditionals-boundary"),
                    in("BackOff.afterLostOffer", "d9ae019b", PAUSE, "1-void-method-call"),
                    in("BackOff.afterLostPoll", "ac19ce2a", PAUSE, "1-void-method-call", "2-void-method-call"),
                    in("BackOff.beforeLook", "7576b62d", PAUSE, "1-void-method-call"),
                    in(
                            "BackOff.pause",
                            "df93a9f9",
                            PAUSE,
                            "1-negate-conditionals",
                            "1-conditionals-boundary",
                            "1-void-method-call",
                            "1-increments"),
                    in("Slots.tryFill", "13e61e7f", PAUSE, "2-void-method-call"),
                    in("Slots.tryTake", "346c3931", PAUSE, "3-void-method-call"),
                    in("Waiters.spin", "cbe6df9b", PAUSE, "1-void-method-call"),
                    in(
                            "Waiters.spin",
                            "cbe6df9b",
                            "The count of vain waits wraps later, which changes only which waits spin.",
                            "1-math"),
                    in(
                            "Waiters.spin",
                            "cbe6df9b",
                            "A thread whose spin has succeeded also registers, and looks again before it would park.",
                            "1-boolean-false-return"),
                    in(
                            "SegmentedQueue.offer",
                            "27d8a4ff",
                            "With no time at all, it waits for no time and tries once more.",
                            "1-conditionals-boundary"),
                    in(
                            "SegmentedQueue.poll",
                            "a3304ee0",
                            "With no time at all, it waits for no time and tries once more.",
                            "1-conditionals-boundary"),
                    in(
                            "Segment.count",
                            "d35489b1",
                            "The slots are counted one by one where the count of holes would have done.",
                            "1-conditionals-boundary",
                            "2-conditionals-boundary"),
                    in(
                            "Segment.covers",
                            "494cfc53",
                            "An offer or a poll walks from its hint, where it could have gone straight there.",
                            "1-conditionals-boundary",
                            "1-boolean-false-return"),
                    in("Slots.tryFill", "13e61e7f", STALE_HINT, "1-math", "1-void-method-call"),
                    in("Slots.tryTake", "346c3931", STALE_HINT, "1-math", "2-void-method-call"),
                    in("Slots.move", "0ce8fa21", STALE_HINT, "1-math", "1-void-method-call"),
                    in("Slots.walkAndPoll", "71beb875", STALE_HINT, "1-void-method-call"),
                    in("Slots.hasRoomAt", "a967dd3c", STALE_HINT, "2-math", "1-void-method-call"),
                    in("Slots.advanceHead", "ebaa5fa4", OPEN_UPDATE, "2-void-method-call"),
                    in("Slots.makeHole", "0ccda2be", OPEN_UPDATE, "3-void-method-call"),
                    in("Slots.endUpdate", "bbd3abd3", OPEN_UPDATE, "2-void-method-call"),
                    in(
                            "Slots.makeHole",
                            "0ccda2be",
                            "The compare-and-set also writes the value that it has read.",
                            "1-conditionals-boundary"),
                    in(
                            "Slots.countAmongHoles",
                            "47a59d41",
                            "The head stays behind, so each segment is asked.",
                            "1-void-method-call"),
                    in(
                            "Slots.countAmongHoles",
                            "47a59d41",
                            "A stretch of no slots is counted too.",
                            "1-conditionals-boundary",
                            "3-conditionals-boundary"),
                    in(
                            "Slots.countBelow",
                            "0b85611f",
                            "At the end itself, the count that follows is of no slots.",
                            "2-conditionals-boundary"),
                    in(
                            "Slots.countBelow",
                            "0b85611f",
                            "The last removal is of the slot that was just seen to hold an element, so it comes after this"
                                    + " look.",
                            "3-conditionals-boundary"),
                    in(
                            "Slots.size",
                            "052faf31",
                            "It never gives up, and so is exact. It tries again only because an offer has succeeded.",
                            "1-increments"),
                    in(
                            "Slots.unlinkHoles",
                            "70ab053e",
                            "The pass looks at one more segment.",
                            "1-conditionals-boundary"))
            .flatMap(List::stream)
            .toList();

    private KnownEquivalents() {}

    /** One reason for some mutants of a method, each named by its position and kind. */
    private static List<Explanation> in(String method, String checksum, String reason, String... mutants) {
        return Stream.of(mutants)
                .map(mutant -> new Explanation(method + "-" + mutant, checksum, reason))
                .toList();
    }
}
