package org.poolproof.prover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.prover.Proofs.assertInconclusive;
import static org.poolproof.prover.Proofs.assertProved;
import static org.poolproof.prover.Proofs.assertRefuted;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.UsageException;
import org.poolproof.core.AtomicCtl;
import org.poolproof.prover.spec.WriteRules;

@SuppressWarnings({"UnusedMethod", "UnusedVariable", "PrivateConstructorForUtilityClass", "NonAtomicVolatileUpdate"})
class UserWordTest {
    /** The sign bit says closed, and the rest counts holders. */
    static final class Closing {
        static boolean staysClosed(int before, int after) {
            return before >= 0 || after < 0;
        }

        static boolean noHolderJoinsOnceClosed(int before, int after) {
            return before >= 0 || (after & Integer.MAX_VALUE) <= (before & Integer.MAX_VALUE);
        }

        static boolean beforeRelease(int word) {
            return (word & Integer.MAX_VALUE) > 0;
        }
    }

    static final class Positive {
        static boolean positive(int word) {
            return word > 0;
        }
    }

    static final class Even {
        static boolean even(long word) {
            return word % 2 == 0;
        }
    }

    static List<Check> prove(Class<?> owner, Class<?> spec) throws InterruptedException {
        Path classes = ClassFiles.locationOf(owner);
        return Proofs.run(
                new ProveEngine(null, List.of(), UserWord.parse(owner.getCanonicalName() + "#word", spec.getName())),
                Proofs.options(classes, Proofs.AMPLE));
    }

    abstract static class Closeable {
        private final AtomicInteger word = new AtomicInteger();
        private final List<String> log = new ArrayList<>();
        private long closedAt;

        abstract void free();

        boolean retain() {
            for (int seen = word.get(), spins = 0; seen >= 0 && seen < Integer.MAX_VALUE; spins++) {
                int found = word.compareAndExchange(seen, seen + 1);
                if (found == seen) {
                    return true;
                }
                if (spins > 100) {
                    Thread.onSpinWait();
                }
                seen = found;
            }
            return false;
        }

        void release() {
            if (word.decrementAndGet() == Integer.MIN_VALUE) {
                log.add("freed " + word + " after " + (System.nanoTime() - closedAt));
                free();
            }
        }

        void close() {
            closedAt = System.nanoTime();
            word.updateAndGet(seen -> seen | Integer.MIN_VALUE);
        }
    }

    @Test
    void refCountIsProvedWithItsPremiseListed() throws Exception {
        List<Check> checks = prove(Closeable.class, Closing.class);

        assertProved(checks);
        assertEquals(2, checks.size());
        assertTrue(checks.get(0).notes().toString().contains("callers of release guarantee"));
    }

    abstract static class CheckThenAct {
        private static final AtomicIntegerFieldUpdater<CheckThenAct> WORD =
                AtomicIntegerFieldUpdater.newUpdater(CheckThenAct.class, "word");
        private volatile int word;

        abstract void touched();

        void retain(Runnable listener) {
            touched();
            listener.run();
            if (word >= 0) {
                WORD.getAndIncrement(this);
            }
        }

        void release() {
            WORD.addAndGet(this, -1);
        }
    }

    static final class Heir extends CheckThenAct {
        @Override
        void touched() {}
    }

    @Test
    void checkThenActIsRefutedInHexOnTheRealMethod() throws Exception {
        for (Class<?> owner : List.of(CheckThenAct.class, Heir.class)) {
            Check check = prove(owner, Closing.class).get(1);

            assertRefuted(
                    check, "noHolderJoinsOnceClosed", "retain(", "finds 0x", "getAndIncrement finds 0x", "Confirmed");
            assertFalse(check.trace().text().contains("RUNNING"));
        }
    }

    static class Handled {
        private static final VarHandle WORD;

        static {
            try {
                WORD = MethodHandles.lookup().findVarHandle(Handled.class, "word", long.class);
            } catch (ReflectiveOperationException e) {
                throw new ExceptionInInitializerError(e);
            }
        }

        private final long step;
        private volatile long word;

        Handled(int half) {
            step = 2L * half;
            word = step;
        }

        long add() {
            return (long) WORD.getAndAdd(this, step);
        }

        void flags(long mask) {
            WORD.getAndBitwiseOr(this, mask << 1);
            WORD.getAndBitwiseAndRelease(this, mask);
            WORD.getAndBitwiseXor(this, 4);
        }

        void backOff() {
            long pause = 1;
            for (long seen = word; !WORD.compareAndSet(this, seen, seen + 2); seen = word) {
                pause = Math.min(2 * pause, 1024);
                LockSupport.parkNanos(pause);
            }
        }

        void drain() {
            while ((long) WORD.getAndAdd(this, -2) > 0) {
                Thread.onSpinWait();
            }
        }
    }

    static final class OddAtFirst {
        private final AtomicLong word;

        OddAtFirst() {
            word = new AtomicLong();
        }

        OddAtFirst(long first) {
            word = new AtomicLong(first);
        }

        void add(int half) {
            word.accumulateAndGet(2L * half, Long::sum);
        }
    }

    @Test
    void longWordsStartFromEveryConstructor() throws Exception {
        assertProved(prove(Handled.class, Even.class));
        assertRefuted(prove(OddAtFirst.class, Even.class).get(0), "even", "first word", "given first = ");
    }

    static final class Locked {
        private volatile int word = 1;

        synchronized void decrement() {
            if (word > 1) {
                word--;
            }
        }
    }

    static final class Inner {
        private final AtomicInteger word = new AtomicInteger(1);

        void reset() {
            word.set(1);
        }

        final class Breaker {
            void run() {
                word.set(0);
            }
        }
    }

    static final class Later {
        private final AtomicInteger word = new AtomicInteger(1);

        Runnable reset() {
            word.set(1);
            return () -> word.set(0);
        }
    }

    static final class Given {
        private final AtomicInteger word;

        Given(List<AtomicInteger> others) {
            AtomicInteger made = new AtomicInteger(1);
            word = made;
            others.add(made);
        }

        void reset() {
            word.set(1);
        }
    }

    static final class Reflecting {
        private volatile int word = 1;

        void reset() throws ReflectiveOperationException {
            word = 1;
            Reflecting.class.getDeclaredField("word").setInt(this, 0);
        }
    }

    static final class Public {
        public volatile int word = 1;

        void reset() {
            word = 1;
        }
    }

    static final class Plain {
        private int word = 1;

        void reset() {
            word = 1;
        }
    }

    static final class Unwritten {
        private volatile int word = 1;
    }

    @Test
    void writeThatIsNotSeenOrNotConfirmedIsInconclusive() throws Exception {
        Map<Class<?>, String> causes = Map.of(
                Locked.class, "locks are not followed",
                Inner.class, "Breaker.run can break",
                Later.class, "may run at any time",
                Given.class, "given away",
                Reflecting.class, "through reflection",
                Public.class, "is public",
                Plain.class, "a plain access",
                Unwritten.class, "vacuously");
        for (var cause : causes.entrySet()) {
            assertInconclusive(prove(cause.getKey(), Positive.class).get(0), cause.getValue());
        }
    }

    static final class Helped {
        private static final AtomicLongFieldUpdater<Helped> WORD =
                AtomicLongFieldUpdater.newUpdater(Helped.class, "word");
        private volatile long word;

        void add(long amount) {
            Helpers.addTwice(WORD, this, amount);
        }
    }

    static final class Kept {
        private final AtomicLong word = new AtomicLong();

        Object wrap() {
            word.set(2);
            return Helpers.wrap(word);
        }
    }

    static final class Helpers {
        static <T> void addTwice(AtomicLongFieldUpdater<T> updater, T holder, long amount) {
            updater.addAndGet(holder, 2 * amount);
        }

        static Object wrap(AtomicLong atomic) {
            return new Object[] {atomic};
        }
    }

    @Test
    void helperMayUseTheWordButNotKeepIt() throws Exception {
        assertProved(prove(Helped.class, Even.class));
        assertInconclusive(prove(Kept.class, Even.class).get(0), "given away");
    }

    static final class Grows {
        static boolean neverFalls(int before, int after) {
            return after >= before;
        }
    }

    static final class Clock {
        private final AtomicInteger word = new AtomicInteger();

        void finish() {
            if (word.get() == Integer.MAX_VALUE) {
                word.compareAndSet(7, 0);
            }
            word.set(Integer.MAX_VALUE);
        }
    }

    @Test
    void ruleThatLastsIsKnownBetweenTwoAccesses() throws Exception {
        assertProved(prove(Clock.class, Grows.class));
    }

    @Test
    void ourOwnWordGoesThroughTheSameDoor() throws Exception {
        assertEquals(
                4,
                WordCheck.assertProved(AtomicCtl.class, "word", WriteRules.class)
                        .size());
    }

    @Test
    void testFailsOnARefutationAndOnADoubt() {
        AssertionError refuted =
                assertThrows(AssertionError.class, () -> WordCheck.assertProved(Heir.class, "word", Closing.class));
        AssertionError open =
                assertThrows(AssertionError.class, () -> WordCheck.assertProved(Later.class, "word", Positive.class));

        assertTrue(refuted.getMessage().contains("is violated"));
        assertTrue(open.getMessage().contains("is inconclusive"));
    }

    @Test
    void specThatWouldCheckLessThanItSaysIsWrongUsage() {
        assertThrows(UsageException.class, () -> prove(Clock.class, Closing.class), "no method release");
        assertThrows(UsageException.class, () -> prove(Clock.class, Even.class), "long for int");
        assertThrows(UsageException.class, () -> prove(Clock.class, Clock.class), "no statement");
        assertThrows(UsageException.class, () -> prove(Even.class, Even.class), "no field");
    }
}
