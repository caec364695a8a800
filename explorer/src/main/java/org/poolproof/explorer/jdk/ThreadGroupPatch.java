package org.poolproof.explorer.jdk;

import org.poolproof.explorer.guest.Model;

/** Part of the model of threads: on JDK 17 a group lists its threads, which matters only to code that asks for them. */
final class ThreadGroupPatch {
    private ThreadGroupPatch() {}

    @Model
    public static void addUnstarted(ThreadGroup group) {}

    @Model
    public static int activeCount(ThreadGroup group) {
        Jvm.needReal(Thread.class);
        return 0;
    }

    @Model
    public static int enumerate(ThreadGroup group, Thread[] threads) {
        return activeCount(group);
    }

    @Model
    public static int enumerate(ThreadGroup group, Thread[] threads, boolean recurse) {
        return activeCount(group);
    }

    @Model
    public static void interrupt(ThreadGroup group) {
        Jvm.needReal(Thread.class);
    }

    @Model
    public static void destroy(ThreadGroup group) {
        Jvm.needReal(Thread.class);
    }

    @Model
    public static boolean isDestroyed(ThreadGroup group) {
        return activeCount(group) == 0;
    }
}
