package org.poolproof.explorer.differential;

import java.util.SplittableRandom;

/**
 * Generates programs whose threads read, write, retry, spin and wait on a few words. Many are wrong in a few
 * interleavings only, so they are for comparing one search with another.
 */
final class Protocols {
    private static final String RULES = """
            n:
            `0 1 1 2`
            word:
            `a a b`
            read:
            $word.get()
            $word.get()
            v
            box.get().value
            test:
            $read == $n
            $read != $n
            $read > $n
            $read == $n && $read == $n
            write:
            $word.set($n);
            $word.compareAndSet($n, $n);
            v = $n;
            box.set(new Box($n));
            box.get().value = $n;
            retry:
            for (int c; (c = a.get()) < 2 && !a.compareAndSet(c, c + 1); ) {}
            for (int c; (c = a.get()) > 0 && !a.compareAndSet(c, c - 1); ) {}
            a.updateAndGet(c -> (c + $n) % 3);
            r = 3 * r + b.getAndUpdate(c -> (c + 1) % 3);
            for (int c = a.get(); c != $n && !a.compareAndSet(c, (c + 1) % 3); c = a.get()) {}
            for (int c, d = 0; !a.compareAndSet(c = a.get(), (c + 1) % 3); d = 1) { r |= d; }
            for (int c = a.get(); a.get() != c; c = a.get()) {}
            for (int c = a.get(), d; (d = a.get()) != c; c = a.get()) { if (d == $n) { r = 7; break; } }
            for (int c; (c = a.get()) < 2 && $test && !a.compareAndSet(c, c + 1); ) {}
            for (Box c; !box.compareAndSet(c = box.get(), new Box((c.value + 1) % 3)); ) {}
            quiet:
            $write
            $write
            $retry
            $retry
            r = 3 * r + $read;
            r = 3 * r + $read;
            if ($test) { $write }
            if ($test) { $write } else { r++; }
            statement:
            $quiet
            $quiet
            $quiet
            $quiet
            $quiet
            $quiet
            synchronized (this) { $quiet $quiet }
            synchronized (this) { $write notifyAll(); }
            if (lock.tryLock()) { $quiet lock.unlock(); } else { r++; }
            if (Explore.choose(true, false)) { $quiet }
            if ($test && $test) { Explore.outcome("seen " + r); return; }
            $rare
            $rare
            rare:
            if ($test && $test && $test) { throw new AssertionError(); }
            if ($test && $test) { new CountDownLatch(1).await(); }
            if ($test) { while ($test) {} }
            if ($test) { while ($test) { $write } }
            if ($test) { while (v == 1) { synchronized (this) { if ($test) { break; } } } }
            if ($test) { while (v == 1) { a.set(1); a.set(2); } }
            if ($test) { synchronized (this) { while ($test) { wait(); } } }
            if ($test) { r += latch.await(1, SECONDS) ? 1 : 2; }
            latch.countDown();
            { Box own = box.getAndSet(new Box($n)); $write if ($test) { r += own.value; } }
            { Box own = box.getAndSet(new Box($n)); $write if ($test) { box.set(own); } }
            { worker = Thread.currentThread(); $write worker = null; $write if ($test && Thread.interrupted()) { r++; } }
            { Thread other = worker; if (other != null) { other.interrupt(); } }
            if ($test) { plain = $n; } else { r += plain; }
            if ($test) { a.setPlain($n); }
            start(() -> { $write });
            script:
            $statement $statement
            $statement $statement $statement
            $statement $statement $statement
            end:
            Explore.outcome("ended with " + r);
            results.add(r);
            if (r == 5) { throw new AssertionError(); }
            thread:
            start(() -> { int r = 0; $script $end });
            """;

    private static final String MEMBERS = """
            static class Box { volatile int value; Box(int value) { this.value = value; } }
            interface Script { void run() throws InterruptedException; }
            final AtomicInteger a = new AtomicInteger(), b = new AtomicInteger();
            final AtomicReference<Box> box = new AtomicReference<>(new Box(0));
            final Lock lock = new ReentrantLock();
            final CountDownLatch latch = new CountDownLatch(1);
            final Queue<Integer> results = new ArrayBlockingQueue<>(3);
            volatile int v;
            volatile Thread worker;
            int plain;
            static Thread start(Script script) {
              Thread thread = new Thread(() -> {
                try { script.run(); } catch (InterruptedException e) { throw new AssertionError(e); }
              });
              thread.start();
              return thread;
            }
            String run() throws Exception {
              Thread one = THREAD
              Thread two = THREAD
              THIRD
              one.join();
              two.join();
              return a.get() + " " + b.get() + " " + results.poll() + " " + results.poll();
            }""";

    private Protocols() {}

    static Sample generate(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String members =
                MEMBERS.replace("THIRD", random.nextInt(3) > 0 ? "THREAD" : "").replace("THREAD", "$thread");
        return new Sample(seed, "Protocol", new Grammar(RULES, random).expand(members, 12), false, true);
    }
}
