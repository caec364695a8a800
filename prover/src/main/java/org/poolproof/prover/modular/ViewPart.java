package org.poolproof.prover.modular;

/** The parts of a view, which is one long: the shared state, one activation's ghost state, and its node. */
enum ViewPart {
    /** The state and the count, as {@code CtlSteps} numbers them. */
    WORD(4),
    LOCKED(1),
    /** Whether any task but the chosen one is queued. */
    OTHERS(1),
    /** Whether a thread may sleep in {@code awaitTermination}, with nothing to wake it. */
    WAITER(1),
    /** Where the chosen task is. */
    TASK(2),
    /** Whether the worker that queued the chosen task again in SHUTDOWN has kept its slot, and kept off the lock, since. */
    PINNED(1),
    /** What the chosen worker is doing, its flag, its thread field and its interrupt. */
    PHASE(2),
    FLAG(3),
    THREAD(2),
    INTERRUPT(1),
    /** Whether the limits may have been lowered since the chosen worker read them. */
    LOWERED(1),
    /** Whether the thread that entered STOP has yet to release the lock; 2 if it has interrupted the chosen worker. */
    STOPPING(2),

    /** From here to {@link #TIDY}, each is held by at most one activation. */
    HAS_LOCK(1),
    HAS_TASK(1),
    HAS_WORKER(1),
    HAS_PIN(1),
    HAS_STOP(1),
    /** 1 from entering TIDYING, and 2 from the hook. */
    TIDY(2),

    SLOTS(2),
    /** One bit for each kind of bad state. */
    OWES(3),
    /** Whether it has been interrupted, with a debt, as an idle worker. */
    NUDGED(1),
    MUST_WAKE_SUBMITTERS(1),
    IN_TASK(1),
    TIMED_OUT(1),
    CORE_MAY_TIME_OUT(1),
    /** Whether its walk over the worker set has yet to meet the chosen worker. */
    WALKING(1),
    /** 1 while it submits the chosen task, and 2 if it began after a shutdown. */
    SUBMITS(2),
    HOOK_THREW(1),
    /** Whether it has reserved a slot for which no start has succeeded or failed. */
    STARTING(1),
    FAILED_STARTS(2),
    NODE(18);

    static {
        int next = 0;
        for (ViewPart part : values()) {
            part.shift = next;
            next += part.bits;
        }
    }

    static final long SHARED = (1L << HAS_LOCK.shift()) - 1;

    final int bits;

    @SuppressWarnings("ImmutableEnumChecker") // Set once, by the initializer.
    private int shift;

    ViewPart(int bits) {
        this.bits = bits;
    }

    int shift() {
        return shift;
    }

    int of(long view) {
        return (int) (view >>> shift()) & ((1 << bits) - 1);
    }

    boolean in(long view) {
        return of(view) != 0;
    }

    long set(long view, int value) {
        return (view & ~(((1L << bits) - 1) << shift())) | ((long) value << shift());
    }

    /** The exclusive things that an activation holds, a bit each. */
    static int heldIn(long view) {
        return ((int) (view >>> HAS_LOCK.shift()) & 0x1F) | (TIDY.in(view) ? 0x20 : 0);
    }
}
