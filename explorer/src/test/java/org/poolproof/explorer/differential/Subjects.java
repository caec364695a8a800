package org.poolproof.explorer.differential;

import java.util.List;
import java.util.stream.Stream;

/** The catalogue of what threads race on. No call races on a plain field. */
final class Subjects {
    private static final String QUEUE = """
            q.offer($n)
            q.offer($n)
            q.add($n)
            q.poll()
            q.poll()
            q.peek()
            q.`size isEmpty`()
            q.clear();
            Arrays.toString(q.toArray())
            """;

    private static final String BLOCKING_QUEUE = QUEUE + """
            q.offer($n, $time)
            q.offer($n, $time)
            q.poll($time)
            q.poll($time)
            ?q.put($n);
            ?q.put($n);
            ?q.take()
            ?q.take()
            q.remainingCapacity()
            List<Object> out = new ArrayList<>(); q.drainTo(out`,1 ,2 ,9`); return out;
            """;

    /** The models answer {@code contains} and {@code remove} only for objects that have nothing but their identity. */
    private static final String TOKENS = """
            static final class Token { final int id; Token(int id) { this.id = id; } public String toString() { return "#" + id; } }
            final Token k1 = new Token(1), k2 = new Token(2), k3 = new Token(3);
            """;

    private static final String LOCK = """
            lock.lock(); try { pause(); return ++n; } finally { lock.unlock(); }
            lock.lockInterruptibly(); try { pause(); return ++n; } finally { lock.unlock(); }
            if (!lock.tryLock()) return "busy"; try { pause(); return ++n; } finally { lock.unlock(); }
            if (!lock.tryLock($time)) return "late"; try { pause(); return ++n; } finally { lock.unlock(); }
            lock.lock(); try { n++; c.`signal signalAll`(); return n; } finally { lock.unlock(); }
            lock.lock(); try { n++; c.`signal signalAll`(); return n; } finally { lock.unlock(); }
            lock.lock(); try { return c.await($time) + "/" + n; } finally { lock.unlock(); }
            lock.lock(); try { return (c.awaitNanos(`0 300000`) > 0) + "/" + n; } finally { lock.unlock(); }
            ?lock.lock(); try { while (n == 0) c.await(); return n; } finally { lock.unlock(); }
            ?lock.lock(); try { if (n == 0) c.await(); return n; } finally { lock.unlock(); }
            ??lock.lock(); try { while (n == 0) c.awaitUninterruptibly(); return n; } finally { lock.unlock(); }
            lock.lock(); lock.lock(); try { c.await($time); return lock.getHoldCount(); } finally { lock.unlock(); lock.unlock(); }
            `lock.unlock c.signal c.await`();
            """;

    private static final String SEMAPHORE = """
            ?s.acquire();
            ??s.acquireUninterruptibly();
            s.tryAcquire()
            s.tryAcquire($time)
            s.tryAcquire($time)
            s.release();
            s.release(`0 1 2`);
            s.availablePermits()
            s.drainPermits()
            """;

    private static final String MAP = """
            m.`put putIfAbsent replace`($n, $n)
            m.`get remove containsKey`($n)
            m.remove($n, $n)
            m.replace($n, $n, $n)
            m.merge($n, $n, Integer::sum)
            m.computeIfAbsent($n, k -> k + 10)
            m.compute($n, (k, v) -> v == null ? (Integer) 1 : null)
            m.`size isEmpty toString`()
            m.clear();
            """;

    private Subjects() {}

    /** Each has the name by which a result's notes tell of its model. */
    static List<Subject> modelled() {
        return List.of(
                new Subject(
                        "ReentrantLock",
                        "final ReentrantLock lock = new ReentrantLock(); final Condition c = lock.newCondition(); int n;",
                        "n + \" \" + lock.isLocked()",
                        LOCK + "lock.`isLocked isHeldByCurrentThread`()"),
                queueOfTokens("LinkedBlockingQueue", "`1 1 2 9`", "`q.size() q.offer(k3)`;"),
                queueOfTokens("ArrayBlockingQueue", "`1 1 2`", "`q.size() q.offer(k3)`;"),
                new Subject(
                        "SynchronousQueue",
                        "final BlockingQueue<Integer> q = new SynchronousQueue<>();",
                        "q.poll()",
                        BLOCKING_QUEUE),
                new Subject(
                        "CountDownLatch",
                        "final CountDownLatch latch = new CountDownLatch(`0 1 1 1 2`);",
                        "latch.getCount()",
                        """
                        latch.countDown();
                        latch.countDown();
                        latch.getCount()
                        latch.await($time)
                        ?latch.await();
                        """),
                new Subject(
                        "Semaphore",
                        "final Semaphore s = new Semaphore(`-1 0 0 1 1 2`);",
                        "s.availablePermits()",
                        SEMAPHORE),
                new Subject("LongAdder", "final LongAdder a = new LongAdder();", "a.sum()", """
                        a.`increment decrement`();
                        a.add(`2 4 8`);
                        a.`sum intValue longValue`()
                        """),
                new Subject(
                        "HashSet",
                        TOKENS
                                + "final Set<Token> set = new HashSet<>(); { `set.size() set.add(k1)`; } int size() { synchronized (set) { return set.size(); } }",
                        "size()",
                        """
                        synchronized (set) { return set.add(k$n); }
                        synchronized (set) { return set.add(k$n); }
                        synchronized (set) { return set.`remove contains`(k$n); }
                        synchronized (set) { return set.`size isEmpty toString`(); }
                        synchronized (set) { set.clear(); }
                        synchronized (set) { return Arrays.toString(set.toArray()); }
                        synchronized (set) { return set.iterator().next(); }
                        synchronized (set) { Iterator<Token> it = set.iterator(); Token k = it.next(); it.remove(); return k; }
                        synchronized (set) { Iterator<Token> it = set.iterator(); it.`next hasNext`(); set.`add remove`(k$n); it.`next remove`(); }
                        synchronized (set) { for (Token k : set) set.remove(k); }
                        """),
                new Subject(
                        "Thread",
                        "volatile int v; final Thread child = new Thread(() -> v = Thread.interrupted() ? 7 : 8); { `child.getName() child.start()`; }",
                        "v > 8",
                        """
                        child.start();
                        child.start(); child.join(); return v;
                        child.join(); return v;
                        child.interrupt();
                        child.`isAlive isInterrupted`()
                        OTHER.interrupt();
                        OTHER.`isAlive isInterrupted`()
                        OTHER.join(1); return v;
                        ?OTHER.join(); return v;
                        Thread.interrupted()
                        Thread.sleep(`0 1`);
                        LockSupport.parkNanos(200_000); return v;
                        ?LockSupport.park(); return v;
                        LockSupport.unpark(OTHER);
                        v = $n;
                        """));
    }

    private static Subject queueOfTokens(String name, String capacity, String setUp) {
        String fields =
                TOKENS + "final BlockingQueue<Token> q = new " + name + "<>(" + capacity + "); { " + setUp + " }";
        return new Subject(
                name,
                fields,
                "Arrays.toString(q.toArray())",
                (BLOCKING_QUEUE + "q.`remove contains`($n)").replace("$n", "k$n"));
    }

    static List<Subject> all() {
        return Stream.of(modelled(), variables(), collections(), synchronisers(), tasks())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Subject> variables() {
        return List.of(
                new Subject(
                        "Atomics",
                        "final AtomicInteger a = new AtomicInteger(); final AtomicLongArray b = new AtomicLongArray(2); final AtomicReference<String> r = new AtomicReference<>(\"\"); final AtomicBoolean f = new AtomicBoolean(); final AtomicStampedReference<String> s = new AtomicStampedReference<>(\"a\", 0); final LongAccumulator m = new LongAccumulator(Math::max, 0);",
                        "a + \" \" + b + r + f + m",
                        """
                        a.`get incrementAndGet getAndDecrement`()
                        a.`getAndSet addAndGet`($n)
                        a.`compareAndSet compareAndExchange weakCompareAndSetVolatile`(`0 1`, $n)
                        a.updateAndGet(x -> { pause(); int y = x * 2 + 1; return y; }) + 0
                        int x = a.get(); pause(); a.set(x + $n); return x;
                        b.`getAndAdd getAndSet`(`0 1 2`, $n)
                        b.get(0) + "/" + b.get(1)
                        r.accumulateAndGet("$n", String::concat)
                        f.`getAndSet(true) compareAndSet(true,false) get()`
                        s.compareAndSet("a", "b", 0, $n) + "/" + s.getStamp()
                        m.accumulate($n); return m.get();
                        """),
                new Subject("Handles", """
                        volatile int i; volatile long l; volatile String s; volatile byte b; volatile double d; static volatile short t; final int[] cells = new int[2];
                        static final VarHandle I, L, S, B, D, T, CELL = MethodHandles.arrayElementVarHandle(int[].class);
                        static { try { MethodHandles.Lookup k = MethodHandles.lookup();
                          I = k.findVarHandle(Self.class, "i", int.class); L = k.findVarHandle(Self.class, "l", long.class); S = k.findVarHandle(Self.class, "s", String.class);
                          B = k.findVarHandle(Self.class, "b", byte.class); D = k.findVarHandle(Self.class, "d", double.class); T = k.findStaticVarHandle(Self.class, "t", short.class);
                        } catch (ReflectiveOperationException e) { throw new Error(e); } }
                        """, "i + \" \" + l + s + b + d + t + Arrays.toString(cells)", """
                        `I L`.`getAndAdd getAndSet getAndBitwiseOr getAndBitwiseXor getAndBitwiseAnd`(this, $n)
                        `I L`.compareAndSet(this, `0 1`, $n)
                        (long) `I L`.compareAndExchange(this, 0, $n)
                        `I L S B D`.getVolatile(this)
                        S.`compareAndSet compareAndExchange`(this, `null "1"`, "$n")
                        B.`getAndAdd getAndSet`(this, (byte) `127 -128 1`)
                        D.getAndAdd(this, `0.5 -0.0`)
                        D.compareAndSet(this, `0.0 -0.0`, 2.5)
                        T.getAndAdd((short) `32767 1`)
                        CELL.getAndAdd(cells, `0 1 2`, $n)
                        I.setVolatile(this, `1 2L "x"`);
                        i++
                        l += $n
                        """),
                new Subject("Updaters", """
                        volatile int i; volatile long l; volatile String s;
                        static final AtomicIntegerFieldUpdater<Self> I = AtomicIntegerFieldUpdater.newUpdater(Self.class, "i");
                        static final AtomicLongFieldUpdater<Self> L = AtomicLongFieldUpdater.newUpdater(Self.class, "l");
                        static final AtomicReferenceFieldUpdater<Self, String> S = AtomicReferenceFieldUpdater.newUpdater(Self.class, String.class, "s");
                        """, "i + \" \" + l + s", """
                        `I L`.`get incrementAndGet getAndDecrement`(`this this this null`)
                        `I L`.`getAndSet addAndGet`(this, $n)
                        `I L`.compareAndSet(this, `0 1`, $n)
                        S.getAndUpdate(this, x -> x + $n)
                        int x = i; pause(); i = x + 1; return x;
                        i = $n; pause(); return l;
                        l = $n; pause(); return i;
                        """),
                new Subject(
                        "Statistics",
                        "final AtomicLong count = new AtomicLong(); volatile long seen; long total; final LongAdder sum = new LongAdder();",
                        "`count.get() seen total sum.sum() 0`",
                        """
                        count.incrementAndGet();
                        seen++;
                        seen = count.get();
                        synchronized (this) { total += seen + 1; }
                        sum.add(count.get());
                        count.get() `> ==` 1
                        sum.sumThenReset()
                        """),
                new Subject("Initialisers", """
                        static final StringBuffer LOG = new StringBuffer();
                        static int log(String s) { pause(); LOG.append(s); return 1; }
                        static class A { static final int CONSTANT = 5; static int x; static { x = log("a" + Thread.currentThread().getName()); } static int get() { return x; } }
                        interface I { int X = log("i"); default void m() {} }
                        interface J { int X = log("j"); }
                        static class B extends A implements `I J I,J` { static int y = log("b") + x; }
                        static class Bad { static int x = log("!") / (A.x - 1); }
                        enum E { P, Q; E() { log(name()); } }
                        """, "LOG", """
                        `A.x A.get() A.CONSTANT B.x B.y B.get() I.X J.X`
                        Bad.x
                        new `A B Bad`() != null
                        new B[1].length
                        E.valueOf("`P Q R`")
                        log("$n")
                        """),
                new Subject(
                        "Clock",
                        "final long start = System.nanoTime(); volatile long stamp = start; volatile boolean flag;",
                        "stamp - start >= 0",
                        """
                        stamp = System.nanoTime();
                        long s = stamp; return System.nanoTime() - s >= 0;
                        System.nanoTime() - start > `100_000 400_000`
                        long t = System.nanoTime(); pause(); return stamp - t > 0;
                        long t = System.nanoTime(); Thread.sleep(1); return System.nanoTime() - t >= `1_000_000 1_100_000`;
                        long t = System.currentTimeMillis(); pause(); return System.currentTimeMillis() > t;
                        long end = System.nanoTime() + 300_000, left; while (!flag && (left = end - System.nanoTime()) > 0) LockSupport.parkNanos(left); return flag;
                        flag = true; LockSupport.unpark(OTHER);
                        """));
    }

    private static List<Subject> collections() {
        return List.of(
                new Subject(
                        "HashMap",
                        "final ConcurrentMap<Integer, Integer> m = new ConcurrentHashMap<>(`1 16`); { m.put($n, 1); }",
                        "m",
                        MAP),
                new Subject(
                        "LockFreeQueue",
                        "final Queue<Integer> q = new `ConcurrentLinkedQueue ConcurrentLinkedDeque`<>(List.of(`1 1,2`));",
                        "q",
                        QUEUE + "q.`remove contains`($n)"),
                new Subject(
                        "OtherQueue",
                        "final BlockingQueue<Integer> q = new `LinkedBlockingDeque<>(1) PriorityBlockingQueue<>() LinkedTransferQueue<>() ArrayBlockingQueue<>(1,true) SynchronousQueue<>(true) LinkedBlockingQueue<>(2)`;",
                        "q",
                        BLOCKING_QUEUE + "q.`remove contains`($n)\nq.toString()"),
                new Subject(
                        "Lists",
                        "final List<Integer> list = new `CopyOnWriteArrayList Vector`<>(List.of(1));",
                        "list",
                        """
                        list.add($n)
                        list.`get remove`(`0 1`)
                        list.set(0, $n)
                        list.`size toString`()
                        list.removeIf(x -> x == $n)
                        if (!list.contains(2)) { pause(); list.add(2); }
                        """));
    }

    private static List<Subject> synchronisers() {
        return List.of(
                new Subject("Monitor", "int n;", "n", """
                        synchronized (this) { pause(); return ++n; }
                        synchronized (this) { n++; `notify notifyAll`(); }
                        synchronized (this) { n++; `notify notifyAll`(); }
                        synchronized (this) { wait(1); return n; }
                        synchronized (this) { synchronized (this) { wait(0, 1); } return Thread.holdsLock(this); }
                        ?synchronized (this) { `if while` (n == 0) wait(); return n; }
                        synchronized (this) { return 1 / n++; }
                        `notify wait`();
                        OTHER.getState()
                        """),
                new Subject(
                        "FairLock",
                        "final ReentrantLock lock = new ReentrantLock(`true false`); final Condition c = lock.newCondition(); int n;",
                        "n",
                        LOCK + "lock.`hasQueuedThreads getQueueLength`()\nOTHER.getState()"),
                new Subject(
                        "FairSemaphore",
                        "final Semaphore s = new Semaphore(`0 1 2`, `true false`);",
                        "s.availablePermits()",
                        SEMAPHORE + "s.tryAcquire(2, $time)\n?s.acquire(2);"),
                new Subject(
                        "ReadWrite",
                        "final ReentrantReadWriteLock rw = new ReentrantReadWriteLock(); final StampedLock st = new StampedLock(); volatile int n;",
                        "n",
                        """
                        Lock k = rw.`readLock writeLock`(); k.lock(); try { pause(); return n++; } finally { k.unlock(); }
                        Lock k = rw.`readLock writeLock`(); if (!k.tryLock($time)) return "late"; try { pause(); return n; } finally { k.unlock(); }
                        rw.`getReadLockCount isWriteLocked`()
                        long s = st.`writeLock readLock`(); try { pause(); return n++; } finally { st.unlock(s); }
                        long s = st.tryOptimisticRead(); int x = n; pause(); return st.validate(s) + "/" + x;
                        """),
                new Subject(
                        "Barrier",
                        "final CyclicBarrier b = new CyclicBarrier(2); final Phaser p = new Phaser(2);",
                        "b.isBroken() + \" \" + p.getPhase()",
                        """
                        b.await($time)
                        ?b.await()
                        b.reset();
                        b.`getNumberWaiting isBroken`()
                        p.`arrive arriveAndDeregister getPhase`()
                        """));
    }

    private static List<Subject> tasks() {
        return List.of(
                new Subject(
                        "Task",
                        "final AtomicInteger runs = new AtomicInteger(); final FutureTask<Integer> f = new FutureTask<>(() -> { pause(); return 6 / (runs.incrementAndGet() - `0 0 1`); });",
                        "runs + \" \" + f.isCancelled()",
                        """
                        f.run();
                        f.run(); return Thread.interrupted();
                        f.cancel(`true false`)
                        f.`isDone isCancelled`()
                        f.get($time)
                        ?f.get()
                        """),
                new Subject(
                        "Completable",
                        "final CompletableFuture<Integer> f = new CompletableFuture<>(); final CompletableFuture<String> g = f.`thenApply(x->\"+\"+x) handle((x,e)->\"=\"+x)`;",
                        "g.isDone() + \" \" + g.isCompletedExceptionally()",
                        """
                        f.complete($n)
                        f.complete($n)
                        f.completeExceptionally(new IllegalStateException())
                        `f g`.cancel(true)
                        `f g`.getNow(null)
                        `f g`.get($time)
                        ?`f g`.get()
                        f.thenApply(x -> Thread.currentThread().getName()).getNow("none")
                        """),
                new Subject("Executor", """
                        final AtomicInteger runs = new AtomicInteger();
                        final ThreadPoolExecutor pool = new ThreadPoolExecutor(`0 1`, 1, 1, `DAYS MILLISECONDS`, new `LinkedBlockingQueue<>() ArrayBlockingQueue<>(1) SynchronousQueue<>()`, task -> new Thread(task, "worker"));
                        String finish() throws Exception { pool.shutdown(); while (!pool.awaitTermination(1, DAYS)) {} return "ran " + runs; }
                        """, "finish()", """
                        pool.execute(runs::incrementAndGet);
                        pool.submit(runs::incrementAndGet).`isDone() cancel(false)`
                        pool.shutdown();
                        pool.shutdownNow().size()
                        pool.`isShutdown isTerminated getPoolSize`()
                        runs.get()
                        """));
    }
}
