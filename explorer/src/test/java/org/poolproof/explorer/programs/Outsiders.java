package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.race;
import static org.poolproof.explorer.programs.Threads.start;
import static org.poolproof.explorer.programs.Threads.thrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Date;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Exchanger;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** Programs as strangers write them, with values from outside, counters without a bound, and handles used loosely. */
public final class Outsiders {
    private static volatile boolean ready;
    static long wide;

    private Outsiders() {}

    @Expect("true, true")
    public static void instantsAndDurationsFollowTheClock() throws Exception {
        Instant begin = Instant.now();
        Instant deadline = begin.plus(Duration.ofMillis(10));
        while (Instant.now().isBefore(deadline)) {
            Thread.sleep(1);
        }
        outcome(Duration.between(begin, Instant.now()).toMillis() >= 10, begin.isBefore(Instant.MAX));
    }

    @Expect({"false", "true"})
    public static void twoInstantsMayBeEqual() {
        Instant first = Instant.now();
        outcome(first.equals(Instant.now()));
    }

    @Expect
    @SuppressWarnings({"JavaTimeDefaultTimeZone", "JavaUtilDate"}) // As in many a log.
    public static void datesMayBeLogged() {
        System.out.println(
                LocalDateTime.now() + " " + new Date() + " " + Instant.now().plusSeconds(1));
    }

    @Expect({"false", "true"})
    public static void timedAcquireMayMissAPermitThatCameInTime() throws Exception {
        Semaphore permits = new Semaphore(0);
        long begin = System.nanoTime();
        start(() -> {
            permits.release();
            ready = System.nanoTime() - begin < 1000;
        });
        boolean acquired = permits.tryAcquire(1, TimeUnit.SECONDS);
        if (ready) {
            outcome(acquired);
        }
    }

    @Expect
    public static void fractionStaysInItsRange() throws Exception {
        int[] counts = new int[3];
        counts[(int) (Math.random() * counts.length)]++;
        Thread.sleep((long) (Math.random() * 500 + 5));
    }

    @Expect(violated = "overdrawn")
    public static void counterexampleGetsRealRandomNumbers() throws Exception {
        AtomicInteger balance = new AtomicInteger(1000);
        Threads.Body withdraw = () -> {
            int amount = ThreadLocalRandom.current().nextInt(1000);
            assert balance.get() < amount || balance.addAndGet(-amount) >= 0 : "overdrawn";
        };
        race(withdraw, withdraw);
    }

    @Expect(inconclusive = "a random number")
    public static void samplesThatFindNothingAreNoPass() {
        assert ThreadLocalRandom.current().nextInt(1000) != 123;
    }

    @Expect(value = "false, 36", note = "UUIDs")
    public static void eachUuidIsNew() {
        UUID first = UUID.randomUUID();
        outcome(first.equals(UUID.randomUUID()), first.toString().length());
    }

    @Expect(note = "not to overflow")
    public static void longCounterOfASpinConcludes() throws Exception {
        start(() -> ready = true);
        for (long spins = 0; !ready; spins++) {
            if (spins > 100) {
                Thread.sleep(1);
            }
        }
    }

    @Expect(violated = "gives up")
    public static void longCounterStillReachesItsBound() {
        start(() -> ready = true);
        for (long spins = 0; !ready; spins++) {
            assert spins < 100 : "gives up";
        }
    }

    @Expect({"a", "b"})
    public static void exchangerConcludes() throws Exception {
        Exchanger<String> exchanger = new Exchanger<>();
        race(() -> outcome(exchanger.exchange("a")), () -> outcome(exchanger.exchange("b")));
    }

    @Expect("ClassCastException, ArrayStoreException, 2.0")
    public static void handleChecksAndWidens() throws Exception {
        VarHandle number = MethodHandles.lookup().findStaticVarHandle(Outsiders.class, "wide", long.class);
        number.set(Integer.valueOf(2));
        outcome(
                thrownBy(() ->
                        MethodHandles.arrayElementVarHandle(String[].class).set(new String[1], 0, (Object) 1)),
                thrownBy(() ->
                        MethodHandles.arrayElementVarHandle(Object[].class).set(new String[1], 0, 1)),
                (double) number.get());
    }

    @Expect("1, -3")
    public static void bytesMakeNumbers() {
        byte[] bytes = new byte[12];
        MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN).set(bytes, 0, 258);
        outcome(bytes[2], ByteBuffer.wrap(bytes).putLong(4, -3).getLong(4));
    }

    @Expect("1")
    public static void outputCanBeCaught() {
        ByteArrayOutputStream caught = new ByteArrayOutputStream();
        System.setOut(new PrintStream(caught, true, StandardCharsets.UTF_8));
        System.out.print(1);
        outcome(caught.toString(StandardCharsets.UTF_8));
    }

    @Expect(inconclusive = "a stack trace")
    public static void missingFrameIsNotTheProgramsFault() {
        outcome(new Throwable().getStackTrace()[0]);
    }

    @Expect(value = "1", note = "a thread of its own")
    public static void commonPoolConcludes() {
        outcome(ForkJoinTask.adapt(() -> 1).fork().join());
    }

    @Expect(violated = "joiner")
    public static void realCommonPoolIsSearchedToo() {
        Thread joiner = Thread.currentThread();
        ForkJoinTask.adapt(() -> {
                    assert !Thread.currentThread().equals(joiner) : "the joiner runs it";
                })
                .fork()
                .join();
    }

    @Expect(violated = "array contents differ")
    public static void assertionOrdersNoMemory() throws Exception {
        int[] data = {0};
        AtomicInteger flag = new AtomicInteger();
        start(() -> {
            data[0] = 1;
            flag.setOpaque(1);
        });
        if (flag.getOpaque() == 1) {
            Assertions.assertArrayEquals(new int[] {1}, data);
        }
    }

    @Expect(inconclusive = "TestAbortedException (at Outsiders.java:")
    public static void failedAssumptionIsNoViolation() {
        Assumptions.assumeTrue(ready);
    }

    @Expect({"1", "2"})
    public static void functionsOfTwoKeysMayOverlap() throws Exception {
        Map<Object, Long> map = new ConcurrentHashMap<>();
        Threads.Body fill = () -> map.computeIfAbsent(new Object(), key -> wide++);
        race(fill, fill);
        outcome(wide);
    }

    @Expect(violated = "updates are lost")
    public static void failureAfterHundredsOfStepsIsFound() throws Exception {
        Threads.Body count = () -> {
            for (int i = 0; i < 120; i++) {
                wide++;
            }
        };
        race(count, count);
        assert wide == 240 : "updates are lost";
    }
}
