package org.poolproof.checker.mutants;

/** The internal names of the classes that faults are planted in. Most are not public. */
final class Targets {
    static final String CORE = "org/poolproof/core/";
    static final String PROTOCOL_PACKAGE = CORE + "protocol/";
    static final String EXECUTOR = "org/poolproof/executor/";
    static final String QUEUE_PACKAGE = EXECUTOR + "queue/";

    static final String ATOMIC_CTL = CORE + "AtomicCtl";
    static final String LIFECYCLE = PROTOCOL_PACKAGE + "WorkerLifecycle";
    static final String SIZING = PROTOCOL_PACKAGE + "Sizing";
    static final String PROTOCOL = PROTOCOL_PACKAGE + "Protocol";
    static final String WORKER_SET = PROTOCOL_PACKAGE + "WorkerSet";
    static final String TERMINATION = PROTOCOL_PACKAGE + "Termination";
    static final String WORKER = PROTOCOL_PACKAGE + "Worker";

    static final String FACTORIES = EXECUTOR + "Executors";
    static final String POOL_HOST = EXECUTOR + "PoolHost";
    static final String SCHEDULED_HOST = EXECUTOR + "ScheduledHost";
    static final String SCHEDULED_POOL = EXECUTOR + "ScheduledThreadPoolExecutor";
    static final String SCHEDULER = EXECUTOR + "Scheduler";
    static final String TIMER_QUEUE = EXECUTOR + "TimerQueue";
    static final String DEADLINE_HEAP = EXECUTOR + "DeadlineHeap";
    static final String WAITING_ROOM = EXECUTOR + "WaitingRoom";
    static final String SLOTS = QUEUE_PACKAGE + "Slots";
    static final String SEGMENT = QUEUE_PACKAGE + "Segment";
    static final String QUEUE = QUEUE_PACKAGE + "SegmentedQueue";
    static final String WAITERS = QUEUE_PACKAGE + "Waiters";

    private Targets() {}

    static boolean isShipped(String internalName) {
        return internalName.startsWith(CORE) || internalName.startsWith(EXECUTOR);
    }

    static String simpleName(String internalName) {
        return internalName.substring(internalName.lastIndexOf('/') + 1);
    }
}
