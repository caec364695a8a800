package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.race;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.poolproof.explorer.Explore;

/** The shapes of weak memory, each in a mode that the explorer chooses. An outcome names a mode that shows the weak result. */
public final class Litmus {
    enum Mode {
        PLAIN,
        OPAQUE,
        ORDERED,
        VOLATILE;

        int get(AtomicInteger cell) {
            return switch (this) {
                case PLAIN -> cell.getPlain();
                case OPAQUE -> cell.getOpaque();
                case ORDERED -> cell.getAcquire();
                case VOLATILE -> cell.get();
            };
        }

        void set(AtomicInteger cell, int value) {
            switch (this) {
                case PLAIN -> cell.setPlain(value);
                case OPAQUE -> cell.setOpaque(value);
                case ORDERED -> cell.setRelease(value);
                case VOLATILE -> cell.set(value);
            }
        }

        void showsIf(boolean weak) {
            if (weak) {
                outcome(this);
            }
        }
    }

    static final class Box {
        int plain = 1;
        final int[] frozen = {1};
    }

    private static final AtomicInteger x = new AtomicInteger();
    private static final AtomicInteger y = new AtomicInteger();
    private static int a;
    private static int b;
    private static boolean stop;
    private static volatile boolean ready;
    private static Box box;

    private Litmus() {}

    private static Mode any() {
        return Explore.choose(Mode.values());
    }

    private static int setThenGet(Mode mode, AtomicInteger mine, Runnable between, AtomicInteger other) {
        mode.set(mine, 1);
        between.run();
        return mode.get(other);
    }

    @Expect({"PLAIN", "OPAQUE", "ORDERED"})
    public static void storeBuffering() throws Exception {
        Mode mode = any();
        race(() -> a = setThenGet(mode, x, () -> {}, y), () -> b = setThenGet(mode, y, () -> {}, x));
        mode.showsIf(a + b == 0);
    }

    @Expect({"PLAIN", "OPAQUE", "ORDERED"})
    public static void storeBufferingWithAVolatileReadOfItsOwnWrite() throws Exception {
        Mode mode = any();
        race(
                () -> {
                    mode.set(x, 1);
                    a = x.get() * y.get();
                },
                () -> b = setThenGet(Mode.VOLATILE, y, () -> {}, x));
        mode.showsIf(a + b == 0);
    }

    @Expect
    public static void storeBufferingWithFullFences() throws Exception {
        Mode mode = any();
        race(
                () -> a = setThenGet(mode, x, VarHandle::fullFence, y),
                () -> b = setThenGet(mode, y, VarHandle::fullFence, x));
        mode.showsIf(a + b == 0);
    }

    @Expect({"PLAIN", "OPAQUE"})
    public static void messagePassing() throws Exception {
        Mode mode = any();
        race(
                () -> {
                    a = 1;
                    mode.set(x, 1);
                },
                () -> mode.showsIf(mode.get(x) == 1 && a == 0));
    }

    @Expect
    public static void messagePassingWithFences() throws Exception {
        Mode mode = any();
        race(
                () -> {
                    a = 1;
                    VarHandle.releaseFence();
                    mode.set(x, 1);
                },
                () -> {
                    int flag = mode.get(x);
                    VarHandle.acquireFence();
                    mode.showsIf(flag == 1 && a == 0);
                });
    }

    @Expect("PLAIN")
    public static void coherence() throws Exception {
        Mode mode = any();
        race(() -> mode.set(x, 1), () -> {
            int first = mode.get(x);
            mode.showsIf(first > mode.get(x));
        });
    }

    @Expect({"PLAIN", "OPAQUE"})
    public static void writeToReadCausality() throws Exception {
        Mode mode = any();
        race(() -> mode.set(x, 1), () -> mode.set(y, mode.get(x)), () -> mode.showsIf(mode.get(y) > mode.get(x)));
    }

    @Expect({"PLAIN", "OPAQUE", "ORDERED"})
    public static void independentReads() throws Exception {
        Mode mode = any();
        race(
                () -> mode.set(x, 1),
                () -> mode.set(y, 1),
                () -> a = mode.get(x) - mode.get(y),
                () -> b = mode.get(y) - mode.get(x));
        mode.showsIf(a + b == 2);
    }

    @Expect({"PLAIN", "OPAQUE", "ORDERED"})
    public static void twoPlusTwoWrites() throws Exception {
        Mode mode = any();
        race(
                () -> {
                    mode.set(x, 1);
                    mode.set(y, 2);
                },
                () -> {
                    mode.set(y, 1);
                    mode.set(x, 2);
                });
        mode.showsIf(x.get() + y.get() == 2);
    }

    @Expect({"0, 1", "1, 1"})
    public static void racyPublicationKeepsOnlyFinalFields() throws Exception {
        race(() -> box = new Box(), () -> {
            Box seen = box;
            if (seen != null) {
                outcome(seen.plain, seen.frozen[0]);
            }
        });
    }

    @Expect(violated = "never ends")
    public static void plainFlagMayNeverBeSeen() throws Exception {
        race(() -> stop = true, () -> {
            while (!stop) {}
        });
    }

    @Expect(note = "followed by a fence")
    public static void plainFlagBeforeAFenceIsSeenInTheEnd() throws Exception {
        Runnable fence = Explore.<Runnable>choose(VarHandle::acquireFence, VarHandle::fullFence);
        race(() -> stop = true, () -> {
            while (!stop) {
                fence.run();
            }
        });
    }

    @Expect(violated = "ends")
    public static void releaseFenceDoesNotRefreshAPlainFlag() throws Exception {
        race(() -> stop = true, () -> {
            while (!stop) {
                VarHandle.releaseFence();
            }
        });
    }

    @Expect(note = "A data race")
    public static void opaqueFlagIsSeenInTheEnd() throws Exception {
        race(() -> x.setOpaque(1), () -> {
            while (x.getOpaque() == 0) {}
        });
    }

    @Expect(value = "1", note = "every run is sequentially consistent")
    public static void volatileFlagLeavesNoRace() throws Exception {
        race(
                () -> {
                    a = 1;
                    ready = true;
                },
                () -> {
                    while (!ready) {}
                    outcome(a);
                });
    }

    /** The race on {@code stop} has the views kept, and each of the others must then carry one. */
    @Expect("4, 1")
    public static void locksQueuesFuturesAndJoinsPublish() throws Exception {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        CompletableFuture<Integer> future = new CompletableFuture<>();
        CountDownLatch latch = new CountDownLatch(1);
        race(
                () -> {
                    stop = true;
                    a++;
                    queue.add(1);
                    future.join();
                    a++;
                    latch.countDown();
                },
                () -> {
                    b = stop ? 1 : 0;
                    queue.take();
                    a++;
                    future.complete(1);
                    latch.await();
                    a++;
                });
        outcome(a, Math.max(b, 1));
    }

    /** The commonest lost wake-up: a worker says that it is idle and looks again, while a submitter queues and claims. */
    @Expect({"PLAIN", "OPAQUE", "ORDERED"})
    public static void failedCasMayMissAWrite() throws Exception {
        Mode mode = any();
        race(() -> a = setThenGet(mode, x, () -> {}, y), () -> {
            y.set(1);
            b = x.compareAndSet(1, 2) ? 1 : 0;
        });
        mode.showsIf(a + b == 0);
    }

    @Expect({"PLAIN", "OPAQUE", "ORDERED"})
    public static void updateMayComeBeforeAWrite() throws Exception {
        Mode mode = any();
        race(() -> a = setThenGet(mode, x, () -> {}, y), () -> {
            y.set(1);
            b = x.getAndAdd(2);
        });
        mode.showsIf(a + b == 0);
    }

    @Expect({"0, 1, 10", "0, 10, 11", "10, 11, 12"})
    public static void noTwoUpdatesFollowOneWrite() throws Exception {
        race(() -> x.setOpaque(10), () -> a = x.getAndIncrement(), () -> b = x.getAndIncrement());
        outcome(Math.min(a, b), Math.max(a, b), x.get());
    }

    @Expect({"false, false", "false, true", "true, false"})
    public static void seqlockNeedsBothFences() throws Exception {
        boolean writerFences = Explore.choose(false, true);
        boolean readerFences = Explore.choose(false, true);
        race(
                () -> {
                    x.set(1);
                    if (writerFences) {
                        VarHandle.storeStoreFence();
                    }
                    a = 1;
                },
                () -> {
                    int data = a;
                    if (readerFences) {
                        VarHandle.acquireFence();
                    }
                    if (x.get() < data) {
                        outcome(writerFences, readerFences);
                    }
                });
    }

    @Expect({"0", "1"})
    public static void raceElsewhereLeavesVolatilesInOrder() throws Exception {
        race(() -> a = setThenGet(Mode.VOLATILE, x, () -> outcome(stop ? 1 : 0), y), () -> {
            stop = true;
            b = setThenGet(Mode.VOLATILE, y, () -> {}, x);
        });
        Mode.VOLATILE.showsIf(a + b == 0);
    }

    @Expect(
            value = {"0", "4", "5", "6"},
            note = "only the oldest")
    public static void firstValueOutlastsTheHistory() throws Exception {
        race(
                () -> {
                    for (int i = 1; i <= 6; i++) {
                        a = i;
                    }
                    stop = true;
                },
                () -> outcome(stop ? a : 6));
    }

    @Expect({"clone", "equals", "builder", "reflection"})
    public static void plainClassesOfTheJdkOrderNothing() throws Exception {
        String way = Explore.choose("clone", "equals", "builder", "reflection");
        int[] array = {0};
        StringBuilder text = new StringBuilder();
        race(
                () -> {
                    switch (way) {
                        case "builder" -> text.append('a');
                        case "reflection" -> a = 1;
                        default -> array[0] = 1;
                    }
                    stop = true;
                },
                () -> {
                    if (stop
                            && switch (way) {
                                case "clone" -> array.clone()[0] == 0;
                                case "equals" -> Arrays.equals(array, new int[1]);
                                case "builder" -> text.length() == 0;
                                default -> Litmus.class.getDeclaredField("a").getInt(null) == 0;
                            }) {
                        outcome(way);
                    }
                });
    }
}
