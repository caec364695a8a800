package org.poolproof.checker.explore.model;

import java.util.concurrent.TimeUnit;
import org.poolproof.checker.explore.guest.Atomic;

/** {@code Object.wait}, {@code notify} and {@code notifyAll}, over a condition for each monitor that has used them. */
final class MonitorModel {
    private static Object[] conditions = Items.none();

    private MonitorModel() {}

    @Atomic
    private static ConditionModel conditionOf(Object monitor) {
        for (Object known : conditions) {
            if (((ConditionModel) known).isOf(monitor)) {
                return (ConditionModel) known;
            }
        }
        ConditionModel condition = new ConditionModel(monitor);
        conditions = Items.with(conditions, condition);
        return condition;
    }

    static void await(Object monitor) throws InterruptedException {
        await(monitor, 0);
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    static void await(Object monitor, long millis) throws InterruptedException {
        conditionOf(monitor).awaitNanos(millis == 0 ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(millis));
    }

    static void await(Object monitor, long millis, int nanos) throws InterruptedException {
        await(monitor, nanos > 0 ? Math.max(millis, 1) : millis);
    }

    static void signal(Object monitor) {
        conditionOf(monitor).signalAny();
    }

    static void signalAll(Object monitor) {
        conditionOf(monitor).signalAll();
    }
}
