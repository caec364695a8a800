package org.poolproof.executor.ecosystem;

import static java.util.concurrent.TimeUnit.DAYS;
import static net.bytebuddy.matcher.ElementMatchers.isPublic;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.track;
import static org.poolproof.executor.support.ScriptedFactory.WORKS;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.InvocationHandlerAdapter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.poolproof.executor.Executors;
import org.poolproof.executor.RejectedExecutionHandler;
import org.poolproof.executor.ThreadPoolExecutor;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;

/** Our pool with the JDK's type. */
@ExtendWith(Pools.class)
class JdkViewTest {
    private final Probe task = new Probe();
    private final List<Object> seen = new ArrayList<>();
    private final ThreadPoolExecutor pool =
            track(Executors.builder().cancelDroppedFutures().build());
    private final java.util.concurrent.ThreadPoolExecutor view = Executors.asJdkPool(pool);

    /** A value for each type that the methods take or return. */
    private final Map<Class<?>, Object> samples = Map.ofEntries(
            Map.entry(int.class, 7),
            Map.entry(long.class, 8L),
            Map.entry(boolean.class, true),
            Map.entry(Object.class, "result"),
            Map.entry(String.class, "text"),
            Map.entry(TimeUnit.class, DAYS),
            Map.entry(Runnable.class, task),
            Map.entry(Callable.class, Executors.callable(task)),
            Map.entry(Future.class, new CompletableFuture<>()),
            Map.entry(Collection.class, List.of("tasks")),
            Map.entry(List.class, List.of("results")),
            Map.entry(BlockingQueue.class, new LinkedBlockingQueue<>()),
            Map.entry(ThreadFactory.class, WORKS));

    /** Goes by the running JDK's class, so that a method which a later release adds fails here. */
    @Test
    void everyPublicMethodIsForwardedWithItsArgumentsAndResult() throws Exception {
        var recorded = Executors.asJdkPool(recordingPool((self, method, arguments) -> {
            seen.add(List.of(method.getName(), arguments == null ? List.of() : List.of(arguments)));
            return samples.get(method.getReturnType());
        }));
        List<Method> methods = Stream.of(java.util.concurrent.ThreadPoolExecutor.class.getMethods())
                .filter(method -> method.getDeclaringClass() != Object.class)
                // Handlers change their type on the way, and have the tests below.
                .filter(method -> !method.getName().endsWith("RejectedExecutionHandler"))
                .toList();
        assertTrue(methods.size() >= 35);
        for (Method method : methods) {
            List<Object> arguments =
                    Stream.of(method.getParameterTypes()).map(samples::get).toList();
            seen.clear();
            assertEquals(samples.get(method.getReturnType()), method.invoke(recorded, arguments.toArray()));
            assertEquals(List.of(List.of(method.getName(), arguments)), seen, method.toString());
        }
    }

    private static ThreadPoolExecutor recordingPool(InvocationHandler recorder) throws ReflectiveOperationException {
        return new ByteBuddy()
                .subclass(ThreadPoolExecutor.class)
                .method(isPublic())
                .intercept(InvocationHandlerAdapter.of(recorder))
                .make()
                .load(JdkViewTest.class.getClassLoader())
                .getLoaded()
                .getConstructor(int.class, int.class, long.class, TimeUnit.class, BlockingQueue.class)
                .newInstance(1, 1, 0, DAYS, new LinkedBlockingQueue<>());
    }

    @Test
    void aPoolHasOneView() {
        assertSame(view, Executors.asJdkPool(pool));
    }

    @Test
    void aHandlerSetThroughTheViewIsCalledWithTheViewAndComesBackAsItself() {
        java.util.concurrent.RejectedExecutionHandler theirs =
                (rejected, executor) -> seen.addAll(List.of(rejected, executor));
        view.setRejectedExecutionHandler(theirs);
        assertSame(theirs, view.getRejectedExecutionHandler());
        pool.shutdown();
        pool.execute(task);
        assertEquals(List.of(task, view), seen);
        assertThrows(NullPointerException.class, () -> view.setRejectedExecutionHandler(null));
    }

    @Test
    void aHandlerReadThroughTheViewIsCalledWithThePoolAndGoesBackAsItself() {
        RejectedExecutionHandler ours = (rejected, executor) -> seen.addAll(List.of(rejected, executor));
        pool.setRejectedExecutionHandler(ours);
        java.util.concurrent.RejectedExecutionHandler shown = view.getRejectedExecutionHandler();
        shown.rejectedExecution(task, view);
        assertEquals(List.of(task, pool), seen);
        view.setRejectedExecutionHandler(shown);
        assertSame(ours, pool.getRejectedExecutionHandler());
    }

    @Test
    void theJdksPoliciesObeyThePoolsOptions() {
        pool.shutdown();
        for (var policy : List.of(
                new java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy(),
                new java.util.concurrent.ThreadPoolExecutor.DiscardPolicy(),
                new java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy())) {
            view.setRejectedExecutionHandler(policy);
            assertTrue(view.submit(task).isCancelled());
        }
        view.setRejectedExecutionHandler(new java.util.concurrent.ThreadPoolExecutor.AbortPolicy());
        assertThrows(RejectedExecutionException.class, () -> view.execute(task));
    }
}
