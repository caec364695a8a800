package org.poolproof.prover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checks.result.Verdict.INCONCLUSIVE;
import static org.poolproof.checks.result.Verdict.PROVED;
import static org.poolproof.checks.result.Verdict.VIOLATED;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;

/** Ways of writing a word that are easy to misjudge, each with the verdict on its spec's first statement. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "PrivateConstructorForUtilityClass", "ClassCanBeStatic"})
class WordStylesTest {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Expect {
        Verdict verdict();

        String says() default "";

        Class<?> spec() default UpToTen.class;
    }

    static Stream<Class<?>> styles() {
        return Stream.of(WordStylesTest.class, Premises.class)
                .flatMap(catalogue -> Stream.of(catalogue.getDeclaredClasses()))
                .filter(type -> type.isAnnotationPresent(Expect.class));
    }

    @ParameterizedTest
    @MethodSource("styles")
    void verdictIsRight(Class<?> style) throws Exception {
        Expect expected = style.getAnnotation(Expect.class);
        Check check = UserWordTest.prove(style, expected.spec()).get(0);
        assertEquals(expected.verdict(), check.verdict(), check::toString);
        assertTrue(check.toString().contains(expected.says()), check::toString);
    }

    static class UpToTen {
        static boolean inRange(int word) {
            return word >= 0 && word <= 10;
        }
    }

    static final class Grows {
        static boolean neverFalls(int before, int after) {
            return after >= before;
        }
    }

    static final class GrowsToTen {
        static boolean inRange(int word) {
            return UpToTen.inRange(word);
        }

        static boolean neverFalls(int before, int after) {
            return after >= before;
        }
    }

    static final class Reflection {
        static VarHandle handle(MethodHandles.Lookup rights, String name) {
            try {
                return rights.findVarHandle(rights.lookupClass(), name, int.class);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(name, e);
            }
        }

        static void poke(Object target, String name) throws ReflectiveOperationException {
            target.getClass().getDeclaredField(name).setInt(target, -1);
        }
    }

    @Expect(verdict = VIOLATED, says = "compareAndSet finds 0x0000000A", spec = GrowsToTen.class)
    static final class RetryLooksAtAnotherReading {
        private final AtomicInteger word = new AtomicInteger();

        void add() {
            int seen = word.get();
            if (word.get() < 10) {
                while (!word.compareAndSet(seen, seen + 1)) {
                    seen = word.get();
                }
            }
        }
    }

    @Expect(verdict = VIOLATED, says = "updateAndGet finds")
    static final class FunctionThrows {
        private final AtomicInteger word = new AtomicInteger();

        void add() {
            try {
                word.updateAndGet(seen -> Math.addExact(seen, Integer.MAX_VALUE - 9) & 0);
            } catch (ArithmeticException full) {
                word.decrementAndGet();
            }
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "did not confirm")
    static final class FunctionRunsAgain {
        private final AtomicInteger word = new AtomicInteger();

        void claim() {
            int[] won = {0};
            int old = word.getAndUpdate(seen -> {
                won[0] |= seen == 0 ? 1 : 0;
                return 1;
            });
            if (won[0] == 1 && old != 0) {
                word.set(-1);
            }
        }
    }

    @Expect(verdict = VIOLATED, says = "unit = null")
    static final class NullEnum {
        private final AtomicInteger word = new AtomicInteger();

        void set(TimeUnit unit) {
            word.set(unit == null ? -1 : 1);
        }
    }

    @Expect(verdict = VIOLATED, says = "arguments that throw")
    static final class CallbackThrows {
        private final AtomicInteger word = new AtomicInteger();

        void run(Runnable task) {
            int next = -1;
            try {
                task.run();
                next = 1;
            } finally {
                word.set(next);
            }
        }
    }

    @Expect(verdict = VIOLATED, says = "set finds")
    static final class WeakCas {
        private final AtomicInteger word = new AtomicInteger();

        void claim() {
            if (!word.weakCompareAndSetVolatile(0, 1)) {
                word.set(11);
            }
        }
    }

    @Expect(verdict = VIOLATED, says = "finds 0x0000000A")
    static final class WrongUnderALock {
        private final AtomicInteger word = new AtomicInteger();

        synchronized void add() {
            if (word.get() <= 10) {
                word.incrementAndGet();
            }
        }
    }

    @Expect(verdict = VIOLATED, says = "set finds")
    static final class BreaksAnother {
        private final AtomicInteger word = new AtomicInteger();

        static void reset(BreaksAnother other) {
            other.word.set(-1);
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "another object")
    static final class RacesOnAnother {
        private final AtomicInteger word = new AtomicInteger();

        static void take(RacesOnAnother other) {
            if (other.word.get() > 0) {
                other.word.decrementAndGet();
            }
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "may run at any time")
    static final class PrivateDoor {
        private final AtomicInteger word = new AtomicInteger();

        IntConsumer door() {
            put(0);
            return this::put;
        }

        private void put(int next) {
            word.set(next);
        }
    }

    @Expect(verdict = PROVED)
    static final class Family {
        private final AtomicInteger word = new AtomicInteger();
        private final Family parent;

        Family(Family parent) {
            this.parent = parent;
        }

        void copy(Family other) {
            word.set(other.word.get());
            if (parent != null) {
                parent.copy(this);
            }
        }

        Runnable resetter() {
            return () -> word.set(0);
        }

        IntSupplier gauge() {
            return word::get;
        }

        final class Permit {
            void close() {
                word.compareAndSet(1, 0);
            }
        }
    }

    @Expect(verdict = PROVED)
    static final class Loops {
        private final AtomicInteger word = new AtomicInteger();

        record Snapshot(int count) {}

        void checkedAtTheEnd() {
            int seen = word.get();
            if (seen == 10) {
                return;
            }
            while (!word.compareAndSet(seen, seen + 1)) {
                seen = word.get();
                if (seen == 10) {
                    return;
                }
            }
        }

        void onSnapshots() {
            Snapshot seen = new Snapshot(word.get());
            while (seen.count() > 0 && !word.compareAndSet(seen.count(), seen.count() - 1)) {
                seen = new Snapshot(word.get());
            }
        }

        boolean recursive() {
            int seen = word.get();
            return seen < 10 && (word.compareAndSet(seen, seen + 1) || recursive());
        }

        int branchy(int bits, double load, boolean[] flags) {
            int set = 0;
            for (int bit = 0; bit < 32; bit++) {
                set += ((bits >> bit) & 1) == 0 ? 0 : 1;
            }
            word.set(load > 0.5 && flags[0] ? 1 : 2);
            return set;
        }
    }

    @Expect(verdict = PROVED, spec = Grows.class)
    static final class Coherent {
        private final AtomicInteger word = new AtomicInteger();

        void finish() {
            if (word.getAcquire() >= 5 && word.getAcquire() < 5) {
                word.set(-1);
            }
            word.set(Integer.MAX_VALUE);
        }
    }

    @Expect(verdict = PROVED, spec = Grows.class)
    static final class WritesInALoop {
        private final AtomicInteger word = new AtomicInteger();

        void climb() {
            for (int seen; (seen = word.get()) < 10; ) {
                if (word.compareAndSet(seen, seen + 1) && word.get() <= seen) {
                    word.set(-1);
                }
            }
        }
    }

    @Expect(verdict = PROVED)
    static final class Table {
        private static final int[] NEXT = {1, 2, 0};
        private final AtomicInteger word = new AtomicInteger();

        void step() {
            word.updateAndGet(seen -> NEXT[seen]);
        }

        @Override
        public String toString() {
            return String.format("%s of %d", word, NEXT.length);
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "did not confirm")
    static final class TableThatChanges {
        private static final int[] NEXT = {1, 2, 0};
        private final AtomicInteger word = new AtomicInteger();

        void step() {
            word.updateAndGet(seen -> NEXT[seen]);
        }

        static void fill(int next) {
            Arrays.fill(NEXT, next);
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "its lock")
    static final class UnderASpinLock {
        private final AtomicInteger word = new AtomicInteger();

        private final AtomicBoolean taken = new AtomicBoolean();

        void add() {
            while (!taken.compareAndSet(false, true)) {}
            if (word.get() < 10) {
                word.incrementAndGet();
            }
            taken.set(false);
        }
    }

    @Expect(verdict = VIOLATED, says = "writes 0x0000000B")
    static final class BrokenInAGenericLambda {
        private final AtomicInteger word = new AtomicInteger();

        @SuppressWarnings("UnnecessaryLambda")
        private final Consumer<String> hook = any -> {};

        void set() {
            hook.accept("set");
            word.set(11);
        }
    }

    static class Ancestor {
        volatile int word;

        Ancestor() {}

        Ancestor(Ancestor other) {
            other.word = -1;
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "another object")
    static final class BrokenByAnAncestor extends Ancestor {
        void reset() {
            word = 0;
        }
    }

    @Expect(verdict = VIOLATED, says = "writes 0x0000000B")
    static final class UndoesItsFault {
        private final AtomicInteger word = new AtomicInteger();

        void add() {
            if (word.incrementAndGet() <= 10) {
                Thread.onSpinWait();
            } else {
                word.set(10);
            }
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "did not confirm")
    static final class LoopLeavesWhatItsCallerChecks {
        record Link(int value, Link next) {}

        private final AtomicInteger word = new AtomicInteger();

        void set(Link first) {
            int value = later(first);
            if (UpToTen.inRange(first.value())) {
                word.set(value);
            }
        }

        private static int later(Link link) {
            while (Thread.interrupted()) {
                link = link.next();
            }
            return link.value();
        }
    }

    @Expect(verdict = VIOLATED, says = "getPlain finds", spec = Grows.class)
    static final class Incoherent {
        private final AtomicInteger word = new AtomicInteger();

        void finish() {
            if (word.getPlain() >= 5 && word.getPlain() < 5) {
                word.set(-1);
            }
        }
    }

    @Expect(verdict = PROVED)
    static final class Factory {
        private final AtomicInteger word;

        private Factory(int first) {
            word = new AtomicInteger(first);
        }

        static Factory of(int first) {
            return new Factory(first & 7);
        }

        void reset() {
            word.set(0);
        }
    }

    @Expect(verdict = VIOLATED, says = "LaxFactory.of left")
    static final class LaxFactory {
        private final AtomicInteger word;

        private LaxFactory(int first) {
            word = new AtomicInteger(first);
        }

        static LaxFactory of(int first) {
            return new LaxFactory(first & 15);
        }

        void reset() {
            word.set(0);
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "could not be called")
    static final class LeaksThenThrows {
        private volatile int word;

        LeaksThenThrows(List<Object> all, int first) {
            word = first;
            all.add(this);
            if (first < 0 || first > 10) {
                throw new IllegalArgumentException();
            }
        }

        void reset() {
            word = 0;
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "through reflection")
    static final class HandleFromAHelper {
        private static final VarHandle WORD = Reflection.handle(MethodHandles.lookup(), "word");
        private volatile int word;

        void reset() {
            word = 0;
            WORD.setVolatile(this, -1);
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "through reflection")
    static final class PokedByAHelper {
        volatile int word;

        void reset() throws ReflectiveOperationException {
            word = 0;
            Reflection.poke(this, "word");
        }
    }
}
