package org.poolproof.stress.run;

import java.util.List;
import java.util.stream.Stream;
import org.poolproof.stress.options.BlockingSubmitAgainstRoom;
import org.poolproof.stress.options.BlockingSubmitAgainstShutdown;
import org.poolproof.stress.options.GrowFirstAgainstTheLastTimeOut;
import org.poolproof.stress.options.GrowFirstLeavesNoTaskWaiting;
import org.poolproof.stress.options.ResizeAgainstExecute;
import org.poolproof.stress.options.ResizeIsSeenByAPoller;
import org.poolproof.stress.pool.AwaitTerminationWakes;
import org.poolproof.stress.pool.ExecuteAgainstAnAbruptExit;
import org.poolproof.stress.pool.ExecuteAgainstShutdown;
import org.poolproof.stress.pool.ExecuteAgainstShutdownNow;
import org.poolproof.stress.pool.ExecuteAgainstTheLastTasksEnd;
import org.poolproof.stress.pool.ExecuteAgainstTheLastTimeOut;
import org.poolproof.stress.pool.QueuedBehindAReservation;
import org.poolproof.stress.pool.ShutdownAgainstAnAbruptExit;
import org.poolproof.stress.pool.ShutdownAgainstShutdownNow;
import org.poolproof.stress.pool.ShutdownNowInterruptsEveryTask;
import org.poolproof.stress.pool.ShutdownSparesARunningTask;
import org.poolproof.stress.pool.TwoSubmittersAtTheMaximum;
import org.poolproof.stress.pool.TwoTasksWakeTwoWorkers;
import org.poolproof.stress.pool.WritesPassFromSubmitterToTaskToGet;
import org.poolproof.stress.queue.QueueOfferWakesTheTaker;
import org.poolproof.stress.queue.QueuePollAgainstRemove;
import org.poolproof.stress.queue.QueuePublishesItsElement;
import org.poolproof.stress.queue.QueueRoomWakesThePutter;
import org.poolproof.stress.queue.QueueTwoOffersAtCapacity;
import org.poolproof.stress.scheduled.CancelAgainstShutdown;
import org.poolproof.stress.scheduled.RequeueAgainstCancel;
import org.poolproof.stress.scheduled.RequeueAgainstShutdown;
import org.poolproof.stress.scheduled.ScheduleAgainstShutdown;
import org.poolproof.stress.wide.QueueTwoTakersAndAProducer;
import org.poolproof.stress.wide.ReserveReleaseAndAdvance;
import org.poolproof.stress.wide.TwoSubmittersAgainstBothShutdowns;
import org.poolproof.stress.wide.TwoSubmittersAgainstShutdown;
import org.poolproof.stress.word.HookWritesAreSeenAfterTermination;
import org.poolproof.stress.word.ReleaseAgainstAdvance;
import org.poolproof.stress.word.ReserveAgainstAdvance;
import org.poolproof.stress.word.ReserveAgainstTidying;
import org.poolproof.stress.word.ShutdownAgainstStop;
import org.poolproof.stress.word.TwoReleasesOfTheLastSlot;
import org.poolproof.stress.word.TwoReservationsAtTheBound;
import org.poolproof.stress.word.TwoRetirementsAtTheCore;
import org.poolproof.stress.word.TwoThreadsRacingToTidying;

/** Every race. A list in code, unlike the one that jcstress generates, cannot go missing in a build. */
final class RaceCatalogue {
    /** In the order in which they run: the cheap ones first, and the wide ones last. */
    static final List<RaceInfo> ALL = Stream.of(
                    TwoReservationsAtTheBound.class,
                    ReserveAgainstAdvance.class,
                    ReleaseAgainstAdvance.class,
                    ShutdownAgainstStop.class,
                    TwoRetirementsAtTheCore.class,
                    TwoReleasesOfTheLastSlot.class,
                    TwoThreadsRacingToTidying.class,
                    ReserveAgainstTidying.class,
                    HookWritesAreSeenAfterTermination.class,
                    QueuePublishesItsElement.class,
                    QueuePollAgainstRemove.class,
                    QueueTwoOffersAtCapacity.class,
                    QueueOfferWakesTheTaker.class,
                    QueueRoomWakesThePutter.class,
                    ExecuteAgainstShutdown.class,
                    ExecuteAgainstShutdownNow.class,
                    QueuedBehindAReservation.class,
                    ShutdownSparesARunningTask.class,
                    ShutdownNowInterruptsEveryTask.class,
                    ShutdownAgainstShutdownNow.class,
                    ExecuteAgainstTheLastTimeOut.class,
                    ExecuteAgainstAnAbruptExit.class,
                    ExecuteAgainstTheLastTasksEnd.class,
                    ShutdownAgainstAnAbruptExit.class,
                    WritesPassFromSubmitterToTaskToGet.class,
                    AwaitTerminationWakes.class,
                    TwoSubmittersAtTheMaximum.class,
                    TwoTasksWakeTwoWorkers.class,
                    GrowFirstLeavesNoTaskWaiting.class,
                    GrowFirstAgainstTheLastTimeOut.class,
                    BlockingSubmitAgainstShutdown.class,
                    BlockingSubmitAgainstRoom.class,
                    ResizeAgainstExecute.class,
                    ResizeIsSeenByAPoller.class,
                    ScheduleAgainstShutdown.class,
                    CancelAgainstShutdown.class,
                    RequeueAgainstShutdown.class,
                    RequeueAgainstCancel.class,
                    ReserveReleaseAndAdvance.class,
                    TwoSubmittersAgainstShutdown.class,
                    TwoSubmittersAgainstBothShutdowns.class,
                    QueueTwoTakersAndAProducer.class)
            .map(RaceInfo::new)
            .toList();

    private RaceCatalogue() {}
}
