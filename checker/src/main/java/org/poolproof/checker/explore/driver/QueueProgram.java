package org.poolproof.checker.explore.driver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.guest.Vm;

/**
 * The default queue alone. No element may be lost or doubled, and no thread may sleep beside an element or a free place,
 * time limit or not.
 */
public final class QueueProgram extends Program {
    /** What one thread does, once. */
    public enum Call {
        OFFER,
        TIMED_OFFER,
        PUT,
        POLL,
        TIMED_POLL,
        TAKE,
        DRAIN,
        /** Removes the first element that was made. */
        REMOVE,
        /** Has that removal look for the second. It is no thread. */
        REMOVES_SECOND,
        /** Interrupts the last thread before it that may wait. */
        INTERRUPT
    }

    /** A queue with segments of {@code segment} slots, which starts with {@code filled} elements, and its callers. */
    public record Use(int capacity, int segment, int spins, int filled, List<Call> calls) {}

    private static final int CONSUMES = 1;
    private static final int PRODUCES = 2;

    private final Use use = Vm.given(Use.class);
    private final BlockingQueue<Element> queue = new SegmentedQueue<>(use.capacity(), use.segment(), use.spins());

    /** What a removal looks for. */
    private final Element target = new Element();

    private int madeSoFar;
    private int inside;

    private static final class Element {
        boolean hasLeft;

        Element() {
            Vm.letter(this);
        }
    }

    private interface Body {
        void run() throws InterruptedException;
    }

    @Override
    public void setUp() {
        for (int i = 0; i < use.filled(); i++) {
            entered(queue.offer(nextElement()));
        }
        Thread waiter = null;
        for (Call call : use.calls()) {
            Element element = call.compareTo(Call.PUT) <= 0 ? nextElement() : target;
            switch (call) {
                case OFFER -> new Producer().start(() -> entered(queue.offer(element)));
                case TIMED_OFFER ->
                    waiter = new Producer()
                            .start(() -> entered(queue.offer(element, WaitClock.WAIT_NANOS, NANOSECONDS)));
                case PUT -> waiter = new Producer().start(() -> put(element));
                case POLL -> new Consumer().start(() -> left(queue.poll()));
                case TIMED_POLL ->
                    waiter = new Consumer().start(() -> left(queue.poll(WaitClock.WAIT_NANOS, NANOSECONDS)));
                case TAKE -> waiter = new Consumer().start(() -> left(queue.take()));
                case DRAIN -> new Drainer().start(this::drain);
                case REMOVE -> new Remover().start(() -> left(queue.remove(target) ? target : null));
                case REMOVES_SECOND -> {}
                case INTERRUPT -> new Interrupter().start(Objects.requireNonNull(waiter)::interrupt);
            }
        }
    }

    private Element nextElement() {
        return madeSoFar++ == (use.calls().contains(Call.REMOVES_SECOND) ? 1 : 0) ? target : new Element();
    }

    private void put(Element element) throws InterruptedException {
        queue.put(element);
        entered(true);
    }

    /** Drains one element into a collection that may refuse it. */
    private void drain() {
        try {
            queue.drainTo(new Sink(), 1);
        } catch (IllegalStateException refusal) {
            // The element must still be in the queue.
        }
    }

    private final class Sink extends AbstractList<Element> {
        @Override
        public boolean add(Element element) {
            if (Vm.choose(2) == 1) {
                throw new IllegalStateException();
            }
            left(element);
            return true;
        }

        @Override
        public Element get(int index) {
            throw new IndexOutOfBoundsException();
        }

        @Override
        public int size() {
            return 0;
        }
    }

    @Ghost
    private void entered(boolean accepted) {
        inside += accepted ? 1 : 0;
    }

    @Ghost
    private void left(@Nullable Element element) {
        if (element != null) {
            if (element.hasLeft) {
                Vm.fail("one-fate", "element %s leaves the queue twice", element);
            }
            element.hasLeft = true;
            inside--;
            Vm.say("gets %s", element);
        }
    }

    @Override
    public int threadStarting(Thread thread) {
        return thread instanceof Consumer ? CONSUMES : thread instanceof Producer ? PRODUCES : 0;
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {
        Object[] queued = queued();
        if (queued.length != inside || queue.size() != inside || inside > use.capacity()) {
            Vm.fail("one-fate", "%s elements went in and stayed, and the queue holds %s", inside, queued.length);
        }
        for (int mark : marks) {
            if ((mark & CONSUMES) != 0 && inside > 0) {
                Vm.fail("never-stranded", "a wake-up is lost: a consumer sleeps beside element %s", queued[0]);
            }
            if ((mark & PRODUCES) != 0 && inside < use.capacity()) {
                Vm.fail("never-stranded", "a wake-up is lost: a producer sleeps though the queue has room");
            }
            if ((mark & (CONSUMES | PRODUCES)) == 0) {
                Vm.fail("terminates", "a call that should not wait never returns");
            }
        }
    }

    @Override
    public Object[] queued() {
        return queue.toArray();
    }

    @Override
    public void timedOut(long nanos) {
        WaitClock.waitExpired();
    }

    @Override
    public long nanoTime() {
        return WaitClock.read();
    }

    /** A trace calls each thread after its class. */
    private abstract static class Caller extends Thread {
        private Body body = () -> {};

        Thread start(Body call) {
            body = call;
            start();
            return this;
        }

        @Override
        public void run() {
            try {
                body.run();
            } catch (InterruptedException e) {
                // It gives up, and must leave any signal that it was counted on for to another.
            }
        }
    }

    private static final class Producer extends Caller {}

    private static final class Consumer extends Caller {}

    private static final class Remover extends Caller {}

    private static final class Drainer extends Caller {}

    private static final class Interrupter extends Caller {}
}
