package org.poolproof.executor.queue;

/**
 * How a thread keeps off a cache line that another is using. Two threads that take turns on one line are several times
 * slower than either alone, so it pays to let one of them have a run. No outcome depends on any of this.
 */
final class BackOff {
    private static final int PAUSES_AFTER_LOST_RACE = 256;
    private static final int PAUSES_BEFORE_LOOK = 32;

    private BackOff() {}

    /** A producer is somebody else's thread, perhaps an event loop, so it keeps its processor. */
    static void afterLostOffer() {
        pause(PAUSES_AFTER_LOST_RACE);
    }

    /** Another consumer is at work, so a producer may have more use for this processor. */
    @SuppressWarnings("ThreadPriorityCheck")
    static void afterLostPoll() {
        Thread.yield();
        pause(PAUSES_AFTER_LOST_RACE);
    }

    /** Lets the other side get ahead of a spinner, which then finds a batch instead of one slot at a time. */
    static void beforeLook() {
        pause(PAUSES_BEFORE_LOOK);
    }

    private static void pause(int times) {
        for (int i = 0; i < times; i++) {
            Thread.onSpinWait();
        }
    }
}
