package org.poolproof.explorer.jdk;

import org.poolproof.explorer.guest.Atomic;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Vm;

/** The JVM's procedure for initialising a class. Its progress is null, then the thread at work, then the class or a failure. */
final class Initialisation {
    private static final String FAILED = "failed";

    private Initialisation() {}

    static void initialise(Class<?> type) {
        if (!claim(type)) {
            return;
        }
        try {
            for (Class<?> earlier : Jvm.initialisedBefore(type)) {
                Jvm.initialise(earlier);
            }
            Jvm.runInitialiser(type);
        } catch (Throwable failure) {
            finish(type, FAILED);
            throw failure instanceof Error error ? error : new ExceptionInInitializerError(failure);
        }
        finish(type, type);
    }

    @Blocking
    private static boolean claim(Class<?> type) {
        Object progress = Jvm.waiters(Jvm.statics(type));
        Vm.await(!(progress instanceof Thread));
        if (progress instanceof String) {
            throw new NoClassDefFoundError("Could not initialize class " + type.getName());
        }
        if (progress == null) {
            Jvm.setWaiters(Jvm.statics(type), Thread.currentThread());
            Vm.say("begins to initialise %s", type);
        }
        return progress == null;
    }

    @Atomic
    private static void finish(Class<?> type, Object progress) {
        Jvm.setWaiters(Jvm.statics(type), progress);
        Vm.say("has initialised %s", type);
    }
}
