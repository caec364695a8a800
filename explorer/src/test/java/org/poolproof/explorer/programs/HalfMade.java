package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.race;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;

/** What a thread may find in an object that it gets through a data race. */
public final class HalfMade {
    static final class Plain {
        int value = 1;
    }

    static final class Frozen {
        final Plain part;

        Frozen(Plain part) {
            this.part = part;
            part.value = 2;
        }
    }

    static final class Escaping {
        final int value;

        Escaping() {
            value = 1;
            racy = this;
        }
    }

    private static Object racy;
    private static volatile Object safe;

    private HalfMade() {}

    private static <T> void read(Class<T> type, ToIntFunction<T> value) {
        Object seen = racy;
        if (seen != null) {
            outcome(value.applyAsInt(type.cast(seen)));
        }
    }

    @Expect({"0", "1"})
    public static void objectThatWasSharedSafelyBefore() throws Exception {
        race(() -> racy = safe = new Plain(), () -> read(Plain.class, plain -> plain.value));
    }

    @Expect({"0", "1"})
    public static void volatileFieldIsNotFinal() throws Exception {
        race(() -> racy = new AtomicInteger(1), () -> read(AtomicInteger.class, AtomicInteger::get));
    }

    @Expect({"0", "1"})
    public static void finalFieldOfAnObjectThatEscapes() throws Exception {
        race(Escaping::new, () -> read(Escaping.class, escaping -> escaping.value));
    }

    @Expect({"2", "3"})
    public static void finalFieldCoversOnlyItsConstructor() throws Exception {
        race(
                () -> {
                    Frozen frozen = new Frozen(new Plain());
                    frozen.part.value = 3;
                    racy = frozen;
                },
                () -> read(Frozen.class, frozen -> frozen.part.value));
    }

    @Expect("2")
    public static void finalFieldCoversASharedObject() throws Exception {
        Plain shared = new Plain();
        race(() -> racy = new Frozen(shared), () -> read(Frozen.class, frozen -> frozen.part.value));
    }

    @Expect("1")
    public static void fencesPublish() throws Exception {
        race(
                () -> {
                    Plain plain = new Plain();
                    VarHandle.releaseFence();
                    racy = plain;
                },
                () -> read(Plain.class, plain -> {
                    VarHandle.acquireFence();
                    return plain.value;
                }));
    }

    @Expect("1")
    public static void earlierReleaseCoversTheConstructor() throws Exception {
        race(
                () -> {
                    Plain plain = new Plain();
                    safe = "made";
                    racy = plain;
                },
                () -> read(Plain.class, plain -> safe == null ? 1 : plain.value));
    }
}
