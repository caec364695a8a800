package org.poolproof.prover;

import static org.poolproof.checks.result.Verdict.INCONCLUSIVE;
import static org.poolproof.checks.result.Verdict.PROVED;
import static org.poolproof.checks.result.Verdict.VIOLATED;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.poolproof.prover.WordStylesTest.Expect;
import org.slf4j.LoggerFactory;

/** Words whose proofs rest on a premise, for {@link WordStylesTest}: what ends one, and what does not. */
final class Premises {
    private Premises() {}

    static final class Held {
        static boolean counts(int word) {
            return word >= 0;
        }

        static boolean beforeRelease(int word) {
            return word > 0;
        }
    }

    @Expect(verdict = VIOLATED, says = "finds 0x00000000", spec = Held.class)
    static final class PremiseIsUsedUp {
        private final AtomicInteger word = new AtomicInteger();

        void release(int times) {
            word.decrementAndGet();
            if (times > 1) {
                release(times - 1);
            }
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "ends beforeRelease", spec = Held.class)
    static final class PremiseEndsInALambda {
        private final AtomicInteger word = new AtomicInteger(1);

        void reset() {
            word.set(0);
        }

        void release(Optional<Throwable> failure) {
            failure.ifPresent(any -> reset());
            word.decrementAndGet();
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "ends beforeRelease", spec = Held.class)
    static final class PremiseEndsInALaterTurn {
        private final AtomicInteger word = new AtomicInteger(1);

        private Runnable hook = this::reset;

        void reset() {
            word.set(0);
        }

        void release() {
            for (int seen = word.get(); !word.compareAndSet(seen, seen - 1); seen = word.get()) {
                hook.run();
            }
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "ends beforeRelease", spec = Held.class)
    static final class PremiseEndsInAnInnerClass {
        private final AtomicInteger word = new AtomicInteger(1);

        void reset() {
            word.set(0);
        }

        void release(Executor executor) {
            executor.execute(new Runnable() {
                @Override
                public void run() {
                    reset();
                }
            });
            word.decrementAndGet();
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "ends beforeRelease", spec = Held.class)
    static final class PremiseEndsInItsOwnRun implements Runnable {
        private final AtomicInteger word = new AtomicInteger(1);

        @Override
        public void run() {
            word.set(0);
        }

        void release(Executor executor) {
            executor.execute(this);
            word.decrementAndGet();
        }
    }

    @Expect(verdict = PROVED, spec = Held.class)
    static final class PremiseOutlastsACallThatCannotWrite {
        private final AtomicInteger word = new AtomicInteger(1);

        void reset() {
            word.set(0);
        }

        void release(List<String> log) {
            log.add("released");
            word.decrementAndGet();
        }
    }

    @Expect(verdict = VIOLATED, says = "finds 0x00000001", spec = Held.class)
    static final class FaultWithinThePremiseBesideALambda {
        private final AtomicInteger word = new AtomicInteger(1);

        void reset() {
            word.set(0);
        }

        void release(Executor executor) {
            executor.execute(this::reset);
            word.addAndGet(-2);
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "is handed on", spec = Held.class)
    static final class PremiseOfAMethodReference {
        private final AtomicInteger word = new AtomicInteger(1);

        void release(Object holder) {
            word.decrementAndGet();
        }

        void releaseAll(List<String> holders) {
            holders.forEach(this::release);
        }
    }

    @Expect(verdict = PROVED, spec = Held.class)
    static final class ReferenceGoesToTheCaller {
        private final AtomicInteger word = new AtomicInteger(1);

        void release() {
            word.decrementAndGet();
        }

        Runnable lease() {
            return this::release;
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "ends beforeRelease", spec = Held.class)
    static final class PremiseEndsWhereTheObjectIsHandedOn {
        private final AtomicInteger word = new AtomicInteger(1);

        void reset() {
            word.set(0);
        }

        void release(Consumer<Object> listener) {
            listener.accept(this);
            word.decrementAndGet();
        }
    }

    @Expect(verdict = PROVED, says = "nor code that it calls", spec = Held.class)
    static final class PremiseOutlastsPrinting implements AutoCloseable {
        private final AtomicInteger word = new AtomicInteger(1);

        @Override
        public void close() {
            word.set(0);
        }

        void release() {
            System.out.printf("%s%n", this);
            word.decrementAndGet();
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "ends beforeRelease", spec = Held.class)
    static final class WithALoggerOfItsOwn {
        interface Logger {
            void released(Object what);
        }

        private final AtomicInteger word = new AtomicInteger(1);

        void release(Logger log) {
            log.released(this);
            word.decrementAndGet();
        }
    }

    @Expect(verdict = INCONCLUSIVE, says = "ends beforeRelease", spec = Held.class)
    static final class PremiseEndsInAStringsFunction {
        private final AtomicInteger word = new AtomicInteger(1);

        int release(String name) {
            int before = name.transform(any -> word.getAndSet(0));
            return before + word.decrementAndGet();
        }
    }

    @Expect(verdict = PROVED, spec = Held.class)
    static final class WithALoggingLibrary {
        private static final org.slf4j.Logger LOG = LoggerFactory.getLogger(WithALoggingLibrary.class);
        private final AtomicInteger word = new AtomicInteger(1);

        void release() {
            LOG.debug("releasing {}", this);
            word.decrementAndGet();
        }
    }
}
