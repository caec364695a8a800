package org.poolproof.executor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.track;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.poolproof.executor.support.OnBothPools;
import org.poolproof.executor.support.Probe;
import org.poolproof.executor.support.ScriptedFactory;
import org.poolproof.executor.support.Side;

/** Constructors, setters and their argument checks, alike on both pools. */
class ConfigurationTest {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final ScriptedFactory factory = new ScriptedFactory();
    private final RejectedExecutionHandler handler = (task, executor) -> {};

    @OnBothPools
    void theSuiteReallyRunsOnTwoImplementations(Side side) {
        String expected = side == Side.JDK ? "java.util.concurrent" : "org.poolproof.executor";
        assertEquals(expected, ThreadPoolExecutor.class.getPackageName());
        assertEquals(expected, track(Executors.newFixedThreadPool(1)).getClass().getPackageName());
    }

    @Test
    void everyMemberOfTheJdksPoolHasANamesake() {
        Set<String> missing = signatures(java.util.concurrent.ThreadPoolExecutor.class);
        missing.removeAll(signatures(ThreadPoolExecutor.class));
        missing.remove("finalize[]");
        assertEquals(Set.of(), missing);
    }

    private static Set<String> signatures(Class<?> type) {
        return Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getConstructors()))
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .map(member -> member.getName().replaceAll(".*\\.", "")
                        + Stream.of(member.getParameterTypes())
                                .map(Class::getSimpleName)
                                .toList())
                .collect(Collectors.toCollection(HashSet::new));
    }

    @OnBothPools
    void eachConstructorKeepsWhatItWasGiven() {
        ThreadPoolExecutor plain = new ThreadPoolExecutor(1, 3, 2500, MILLISECONDS, queue);
        assertEquals(1, plain.getCorePoolSize());
        assertEquals(3, plain.getMaximumPoolSize());
        assertEquals(2, plain.getKeepAliveTime(SECONDS));
        assertSame(queue, plain.getQueue());
        assertFalse(plain.allowsCoreThreadTimeOut());
        assertEquals(0, plain.getPoolSize());
        assertInstanceOf(ThreadPoolExecutor.AbortPolicy.class, plain.getRejectedExecutionHandler());
        assertTrue(plain.getThreadFactory().newThread(() -> {}).getName().matches("pool-\\d+-thread-1"));

        assertSame(factory, new ThreadPoolExecutor(1, 1, 0, SECONDS, queue, factory).getThreadFactory());
        assertSame(handler, new ThreadPoolExecutor(1, 1, 0, SECONDS, queue, handler).getRejectedExecutionHandler());
        ThreadPoolExecutor full = new ThreadPoolExecutor(1, 1, 0, SECONDS, queue, factory, handler);
        assertSame(factory, full.getThreadFactory());
        assertSame(handler, full.getRejectedExecutionHandler());
    }

    @OnBothPools
    void constructorsRefuseImpossibleNumbers() {
        int[][] refused = {{-1, 1, 0}, {0, 0, 0}, {1, -1, 0}, {2, 1, 0}, {1, 1, -1}};
        for (int[] n : refused) {
            assertThrows(
                    IllegalArgumentException.class, () -> new ThreadPoolExecutor(n[0], n[1], n[2], SECONDS, queue));
        }
        assertThrows(IllegalArgumentException.class, () -> Executors.newFixedThreadPool(0));
    }

    @OnBothPools
    void nullsAreRefused() {
        ThreadPoolExecutor pool = track(new ThreadPoolExecutor(1, 1, 0, SECONDS, queue));
        List<Executable> calls = List.of(
                () -> new ThreadPoolExecutor(1, 1, 0, null, queue),
                () -> new ThreadPoolExecutor(1, 1, 0, SECONDS, null),
                () -> new ThreadPoolExecutor(1, 1, 0, SECONDS, queue, (ThreadFactory) null),
                () -> new ThreadPoolExecutor(1, 1, 0, SECONDS, queue, (RejectedExecutionHandler) null),
                () -> Executors.newFixedThreadPool(1, null),
                () -> Executors.newCachedThreadPool(null),
                () -> pool.execute(null),
                () -> assertNull(pool.submit((Runnable) null)),
                () -> assertNull(pool.submit((Callable<?>) null)),
                () -> pool.invokeAll(null),
                () -> pool.invokeAny(null),
                () -> pool.invokeAny(Collections.<Callable<Object>>singletonList(null)),
                () -> pool.invokeAny(List.of(() -> 1), 1, null),
                () -> pool.setThreadFactory(null),
                () -> pool.setRejectedExecutionHandler(null),
                () -> pool.setKeepAliveTime(1, null),
                () -> pool.awaitTermination(1, null));
        calls.forEach(call -> assertThrows(NullPointerException.class, call));
    }

    @OnBothPools
    void aRefusedSettingChangesNothing() {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(2, 3, 0, SECONDS, queue);
        List<Executable> calls = List.of(
                () -> pool.setCorePoolSize(-1),
                () -> pool.setCorePoolSize(4),
                () -> pool.setMaximumPoolSize(0),
                () -> pool.setMaximumPoolSize(1),
                () -> pool.setKeepAliveTime(-1, SECONDS),
                () -> pool.allowCoreThreadTimeOut(true));
        calls.forEach(call -> assertThrows(IllegalArgumentException.class, call));
        assertEquals(List.of(2, 3), List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize()));
        assertFalse(pool.allowsCoreThreadTimeOut());

        pool.setKeepAliveTime(1, SECONDS);
        pool.allowCoreThreadTimeOut(true);
        assertThrows(IllegalArgumentException.class, () -> pool.setKeepAliveTime(0, SECONDS));
        assertEquals(1000, pool.getKeepAliveTime(MILLISECONDS));
    }

    @OnBothPools
    void aNewFactoryAndHandlerTakeEffect() {
        ThreadPoolExecutor pool = track(new ThreadPoolExecutor(1, 1, 0, SECONDS, queue));
        List<Object> seen = new ArrayList<>();
        pool.setThreadFactory(factory);
        pool.setRejectedExecutionHandler((task, executor) -> seen.addAll(List.of(task, executor)));
        Probe task = new Probe();
        pool.execute(task);
        assertEquals(List.of(task.awaitRun()), factory.threads());
        pool.shutdown();
        pool.execute(task);
        assertEquals(List.of(task, pool), seen);
    }
}
