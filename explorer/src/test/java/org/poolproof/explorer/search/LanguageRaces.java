package org.poolproof.explorer.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.poolproof.explorer.search.Race.Outcomes;

/** Races on fields, arrays, monitors and atomics, whose outcomes under sequential consistency are well known. */
@SuppressWarnings("NonAtomicVolatileUpdate") // Some of them are meant to lose updates.
final class LanguageRaces {
    private LanguageRaces() {}

    abstract static class Counting extends Race {
        volatile int count;

        @Override
        public Object[] outcome() {
            return new Object[] {count};
        }
    }

    /** Two threads of two increments each can end as low as 2. */
    @Outcomes({"2", "3", "4"})
    static class LostUpdates extends Counting {
        @Override
        void first() {
            count++;
            count++;
        }
    }

    @Outcomes("2")
    static class Guarded extends Counting {
        @Override
        synchronized void first() {
            count++;
        }
    }

    /** The lock's merged steps must be given up, since one thread does without it. */
    @Outcomes({"1", "10", "11"})
    static class HalfGuarded extends Counting {
        @Override
        synchronized void first() {
            count++;
        }

        @Override
        void second() {
            count += 10;
        }
    }

    /** A reader without the lock sees the value in the middle of a critical section. */
    @Outcomes({"0, null", "1, null", "2, null"})
    static class ReadInsideAnothersLock extends Race {
        volatile int value;

        @Override
        void first() {
            a = value;
        }

        @Override
        synchronized void second() {
            value = 1;
            value++;
        }
    }

    @Outcomes({"0, 1", "1, 0", "1, 1"})
    static class StoreBuffering extends Race {
        volatile int x;
        volatile int y;

        @Override
        void first() {
            x = 1;
            a = y;
        }

        @Override
        void second() {
            y = 1;
            b = x;
        }
    }

    /** An object is its thread's own only until it is published. */
    @Outcomes({"null, -1", "null, 1", "null, 2", "null, 3"})
    static class WriteAfterPublication extends Race {
        volatile int[] shared;

        @Override
        void first() {
            int[] cell = {1};
            shared = cell;
            cell[0] = 2;
            cell[0] = 3;
        }

        @Override
        void second() {
            int[] cell = shared;
            b = cell == null ? -1 : cell[0];
        }
    }

    @Outcomes({"true, false", "false, true"})
    static class OneCasWins extends Race {
        final AtomicReference<String> winner = new AtomicReference<>();

        @Override
        void first() {
            a = winner.compareAndSet(null, "first");
        }

        @Override
        void second() {
            b = winner.compareAndSet(null, "second");
        }
    }

    /** The counter passes for a statistic until its value decides something. */
    @Outcomes({"early, 5", "late, 0"})
    static class StatisticThatDecides extends Race {
        final AtomicLong counter = new AtomicLong();

        @Override
        void first() {
            a = counter.getAndAdd(5) == 0 ? "early" : "late";
        }

        @Override
        void second() {
            b = counter.getAndIncrement();
        }
    }

    @Outcomes({"3, 6", "3, 2"})
    static class UpdateLoops extends Race {
        final AtomicInteger value = new AtomicInteger(1);

        @Override
        void first() {
            int after = value.updateAndGet(old -> old + 2);
            a = after == 4 ? 3 : after;
        }

        @Override
        void second() {
            b = value.accumulateAndGet(2, (old, factor) -> old * factor);
        }
    }

    @Outcomes({"0, 7", "1, 0"})
    static class Handles extends Race {
        static final VarHandle TOTAL;
        static final VarHandle CELLS = MethodHandles.arrayElementVarHandle(long[].class);

        static {
            try {
                TOTAL = MethodHandles.lookup().findVarHandle(Handles.class, "total", long.class);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("no field", e);
            }
        }

        volatile long total;
        final long[] cells = {7};

        @Override
        void first() {
            a = (long) TOTAL.getAndAdd(this, (long) CELLS.getAcquire(cells, 0));
        }

        @Override
        void second() {
            b = (long) TOTAL.getAndBitwiseOr(this, 1L);
        }
    }

    @Outcomes("null, 42")
    static class WaitAndNotify extends Race {
        int value;

        @Override
        synchronized void first() {
            value = 42;
            notifyAll();
        }

        @Override
        synchronized void second() throws InterruptedException {
            while (value == 0) {
                wait();
            }
            b = value;
        }
    }

    /** A spin that another thread ends is no livelock, under fairness. */
    @Outcomes("null, done")
    static class SpinUntilSet extends Race {
        volatile boolean set;

        @Override
        void first() {
            set = true;
        }

        @Override
        void second() {
            while (!set) {
                Thread.onSpinWait();
            }
            b = "done";
        }
    }

    /** One thread alone, through the corners of the instruction set. */
    @Outcomes("-4611686018427387892, -126, 2, 3, 2, 31, 11, 12, 7")
    static class Instructions extends Race {
        interface Shape {
            default int sides() {
                return 3;
            }
        }

        record Pair(long left, double right) implements Shape {}

        Object[] results;

        @Override
        void first() {
            long[][] grid = new long[2][3];
            long copy = grid[1][2] += 12;
            LongBinaryOperator sum = Long::sum;
            IntFunction<int[]> maker = int[]::new;
            Supplier<Pair> pair = () -> new Pair(copy << 60 >> 1 << 1, 2.9f);
            int caught = 0;
            for (int kind = 0; kind < 5; kind++) {
                try {
                    fail(kind, grid);
                } catch (ArithmeticException | ClassCastException | NullPointerException e) {
                    caught += 1 << kind;
                } catch (IndexOutOfBoundsException | ArrayStoreException e) {
                    caught += 1 << kind;
                }
            }
            int steps = 0;
            try {
                steps += 1;
            } finally {
                steps += 10;
            }
            results = new Object[] {
                sum.applyAsLong(pair.get().left(), copy),
                (int) (byte) (copy + 118),
                (int) pair.get().right(),
                pair.get().sides(),
                maker.apply(2).clone().length,
                caught,
                steps,
                grid[1][2],
                switch (new Thread().getState()) {
                    case NEW -> 7;
                    default -> 0;
                }
            };
        }

        private int fail(int kind, Object[] grid) {
            switch (kind) {
                case 0 -> a = grid.length / kind;
                case 1 -> a = ((String) grid[0]).length();
                case 2 -> a = b.hashCode();
                case 3 -> a = grid[kind];
                default -> grid[0] = "text";
            }
            return kind;
        }

        @Override
        void second() {}

        @Override
        public Object[] outcome() {
            return results;
        }
    }
}
