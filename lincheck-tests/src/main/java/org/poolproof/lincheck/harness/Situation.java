package org.poolproof.lincheck.harness;

/** What must happen in at least one schedule of a race. Otherwise the race has not tested what it is named for. */
public enum Situation {
    RAN("a task ran"),
    REJECTED("a task was rejected"),
    HANDED_BACK("shutdownNow handed a task back"),
    REMOVED("a task was removed from the queue"),
    CANCELLED("a future was cancelled"),
    THREW("a task threw"),
    INTERRUPTED("a running task was interrupted"),
    RAN_AFTER_SHUTDOWN("a task was running after shutdown returned"),
    TIMED_OUT("a worker's keep-alive time ran out"),
    FACTORY_FAILED("the thread factory failed"),
    MADE_AFTER_STOP("a thread was still being made when shutdownNow returned"),
    GREW("the pool grew past its core size"),
    QUEUE_FULL("the queue refused a task"),
    QUEUED_AGAIN("a periodic task went back into the queue"),
    SLEPT("a thread went to sleep");

    final String sentence;

    Situation(String sentence) {
        this.sentence = sentence;
    }
}
