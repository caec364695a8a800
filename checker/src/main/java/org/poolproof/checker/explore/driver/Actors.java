package org.poolproof.checker.explore.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/** The threads of a scenario. A trace calls each after its class. */
final class Actors {
    private Actors() {}

    /** A thread that uses the pool. An exception that leaves {@link #run} is a violation. */
    abstract static class Actor extends Thread {
        final PoolProgram program = (PoolProgram) Vm.program();

        /** Its number as a submitter, once it has one. */
        int number = -1;
    }

    static class Submitter extends Actor {
        /** The task that a rejection handler is putting in a queue. */
        @Nullable
        Task offered;

        @Override
        public void run() {
            for (int left = program.scenario.tasks(); left > 0; left--) {
                // A submission may begin at any later time, such as after a shutdown has returned.
                Vm.boundary();
                program.submit(new Task());
            }
        }
    }

    abstract static class Closer extends Actor {
        private final boolean waits;

        Closer(boolean waits) {
            this.waits = waits;
        }

        abstract void close();

        @Override
        public void run() {
            HeapSupply.insist(this::close);
            try {
                while (waits && !awaitTermination()) {
                    // A wait that has timed out is as good as one that has not begun.
                }
            } catch (InterruptedException e) {
                Vm.fail("interrupts-right", "the pool interrupts a thread that waits for its termination");
            }
        }

        private boolean awaitTermination() throws InterruptedException {
            // The pool must terminate even if nobody waits for it.
            Marks.set(Marks.PAUSED, true);
            Vm.boundary();
            Vm.optional();
            Marks.set(Marks.PAUSED, program.scenario.shutdown() == Scenario.Shutdown.NONE);
            Vm.say("calls awaitTermination");
            try {
                boolean terminated = waitReturned(program.awaitTermination());
                if (terminated) {
                    program.confirmTermination();
                }
                return terminated;
            } catch (HeapSupply.HeapIsFull full) {
                return waitReturned(false);
            }
        }

        @Ghost
        private boolean waitReturned(boolean terminated) {
            program.ledger.callReturned();
            if (terminated) {
                program.ledger.terminationIsSeen();
            }
            return terminated;
        }
    }

    /** Waits for a termination that another thread brings about, and may wait for ever if none does. */
    static final class Waiter extends Closer {
        Waiter() {
            super(true);
        }

        @Override
        void close() {}
    }

    static final class Shutdown extends Closer {
        Shutdown(boolean waits) {
            super(waits);
        }

        @Override
        void close() {
            program.shutdown();
        }
    }

    static final class ShutdownNow extends Closer {
        ShutdownNow(boolean waits) {
            super(waits);
        }

        @Override
        void close() {
            program.ledger.stopBegins();
            List<Runnable> tasks = program.pool().shutdownNow();
            // By index, since an iterator could fail to be allocated.
            for (int i = 0; i < tasks.size(); i++) {
                program.handedBack(tasks.get(i));
            }
            program.ledger.shutdownReturned(true);
        }
    }

    static final class Resize extends Actor {
        @Override
        public void run() {
            try {
                program.resize(program.sizes.newCore, program.sizes.newMax);
            } catch (OutOfMemoryError e) {
                // The sizes have changed by the time a worker is started.
            }
            program.ledger.resizeReturned();
        }
    }
}
