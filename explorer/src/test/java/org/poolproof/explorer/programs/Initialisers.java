package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.race;
import static org.poolproof.explorer.programs.Threads.thrownBy;

import java.util.concurrent.atomic.AtomicInteger;

/** A class is initialised at its first use, under the JVM's rules. */
@SuppressWarnings("ClassInitializationDeadlock") // One is meant to.
public final class Initialisers {
    private static volatile int setting;
    private static int sideEffects;

    private Initialisers() {}

    static final class Snapshot {
        static final int SEEN = setting;
    }

    @Expect({"0", "1"})
    public static void initialiserSeesTheValuesAtFirstUse() throws Exception {
        race(() -> setting = 1, () -> outcome(Snapshot.SEEN));
    }

    interface WithDefault {
        int TOUCHED = ++sideEffects;

        default void act() {}
    }

    @Expect("0, 1")
    public static void interfaceWithADefaultIsInitialisedWithItsClass() throws Exception {
        race(() -> {
            int before = sideEffects;
            new WithDefault() {}.act();
            outcome(before, sideEffects);
        });
    }

    static final class Hen {
        static final Object EGG = Egg.lay();

        static Object hatch() {
            return "hen";
        }
    }

    static final class Egg {
        static final Object HEN = Hen.hatch();

        static Object lay() {
            return "egg";
        }
    }

    @Expect(violated = "for another thread to initialise a class")
    public static void twoInitialisersDeadlock() throws Exception {
        race(Hen::hatch, Egg::lay);
    }

    static final class Broken {
        static final int NEVER = 1 / setting;
    }

    @Expect("ExceptionInInitializerError, NoClassDefFoundError")
    public static void initialiserThatThrowsSpoilsItsClass() throws Exception {
        race(() -> outcome(thrownBy(() -> outcome(Broken.NEVER)), thrownBy(() -> outcome(Broken.NEVER))));
    }

    static final class Holder {
        static final AtomicInteger INSTANCE = new AtomicInteger();
    }

    @Expect("2")
    public static void holderIsMadeOnce() throws Exception {
        race(() -> Holder.INSTANCE.incrementAndGet(), () -> Holder.INSTANCE.incrementAndGet());
        outcome(Holder.INSTANCE);
    }
}
