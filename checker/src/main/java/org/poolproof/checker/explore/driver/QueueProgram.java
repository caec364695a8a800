package org.poolproof.checker.explore.driver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.AbstractList;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.poolproof.executor.queue.SegmentedQueue;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.guest.Vm;

/**
 * The default queue alone. Each setting named after a call says how many threads make that call, once each. No element
 * may be lost or doubled, and no thread may sleep beside an element or a free place, time limit or not.
 */
public final class QueueProgram extends Program {
    private static final int CONSUMES = 1;
    private static final int PRODUCES = 2;

    private final BlockingQueue<Element> queue =
            new SegmentedQueue<>(Vm.setting("capacity"), Vm.setting("segment"), Vm.setting("spins"));

    /** What a removal looks for: the first element that was made, or the second. */
    private final Element target = new Element();

    private int madeSoFar;
    private int inside;

    private static final class Element {
        boolean hasLeft;

        Element() {
            Vm.letter(this);
        }
    }

    private interface Call {
        void make() throws InterruptedException;
    }

    @Override
    public void setUp() {
        for (int i = 0; i < Vm.setting("filled"); i++) {
            entered(queue.offer(nextElement()));
        }
        Thread waiter = null;
        for (int i = 0; i < Vm.setting("offer"); i++) {
            Element element = nextElement();
            new Producer(() -> entered(queue.offer(element))).start();
        }
        for (int i = 0; i < Vm.setting("timedOffer"); i++) {
            Element element = nextElement();
            waiter = started(new Producer(() -> entered(queue.offer(element, WaitClock.WAIT_NANOS, NANOSECONDS))));
        }
        for (int i = 0; i < Vm.setting("put"); i++) {
            Element element = nextElement();
            waiter = started(new Producer(() -> {
                queue.put(element);
                entered(true);
            }));
        }
        for (int i = 0; i < Vm.setting("poll"); i++) {
            new Consumer(() -> left(queue.poll())).start();
        }
        for (int i = 0; i < Vm.setting("timedPoll"); i++) {
            waiter = started(new Consumer(() -> left(queue.poll(WaitClock.WAIT_NANOS, NANOSECONDS))));
        }
        for (int i = 0; i < Vm.setting("take"); i++) {
            waiter = started(new Consumer(() -> left(queue.take())));
        }
        for (int i = 0; i < Vm.setting("remove"); i++) {
            new Remover(() -> left(queue.remove(target) ? target : null)).start();
        }
        for (int i = 0; i < Vm.setting("drain"); i++) {
            new Drainer(this::drain).start();
        }
        if (waiter != null && Vm.setting("interrupt") != 0) {
            new Interrupter(waiter::interrupt).start();
        }
    }

    private Element nextElement() {
        return madeSoFar++ == Vm.setting("removesSecond") ? target : new Element();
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

    private static Thread started(Thread thread) {
        thread.start();
        return thread;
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
        if (queued.length != inside || queue.size() != inside || inside > Vm.setting("capacity")) {
            Vm.fail("one-fate", "%s elements went in and stayed, and the queue holds %s", inside, queued.length);
        }
        for (int mark : marks) {
            if ((mark & CONSUMES) != 0 && inside > 0) {
                Vm.fail("never-stranded", "a wake-up is lost: a consumer sleeps beside element %s", queued[0]);
            }
            if ((mark & PRODUCES) != 0 && inside < Vm.setting("capacity")) {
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
        private final Call call;

        Caller(Call call) {
            this.call = call;
        }

        @Override
        public void run() {
            try {
                call.make();
            } catch (InterruptedException e) {
                // It gives up, and must leave any signal that it was counted on for to another.
            }
        }
    }

    private static final class Producer extends Caller {
        Producer(Call call) {
            super(call);
        }
    }

    private static final class Consumer extends Caller {
        Consumer(Call call) {
            super(call);
        }
    }

    private static final class Remover extends Caller {
        Remover(Call call) {
            super(call);
        }
    }

    private static final class Drainer extends Caller {
        Drainer(Call call) {
            super(call);
        }
    }

    private static final class Interrupter extends Caller {
        Interrupter(Call call) {
            super(call);
        }
    }
}
