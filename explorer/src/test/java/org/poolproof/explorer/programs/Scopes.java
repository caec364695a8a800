package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** Structured concurrency and scoped values, called by reflection so that this compiles for Java 17. */
public final class Scopes {
    private static final String SCOPE = "java.util.concurrent.StructuredTaskScope";
    private static final String VALUE = "java.lang.ScopedValue";

    private Scopes() {}

    @Expect(value = "1", since = 25)
    public static void joinWaitsForTheSubtask() throws Exception {
        outcome(forkAndJoin(() -> 1));
    }

    @Expect(violated = "no thread can go on", since = 25)
    public static void subtaskThatWaitsForTheJoinHangs() throws Exception {
        CountDownLatch joined = new CountDownLatch(1);
        try {
            forkAndJoin(() -> {
                joined.await();
                return 1;
            });
        } finally {
            joined.countDown();
        }
    }

    @Expect(value = "a, a, false", since = 25)
    public static void subtaskInheritsAScopedValue() throws Exception {
        Object value = call(VALUE, "newInstance", null);
        Object[] seen = new Object[2];
        bound(value, () -> {
            seen[0] = call(VALUE, "get", value);
            seen[1] = forkAndJoin(() -> call(VALUE, "get", value));
        });
        outcome(seen[0], seen[1], call(VALUE, "isBound", value));
    }

    @Expect(violated = "InvocationTargetException", since = 25)
    public static void exceptionLeavesABinding() throws Exception {
        bound(call(VALUE, "newInstance", null), () -> {
            throw new IllegalStateException();
        });
    }

    private static void bound(Object value, Threads.Body body) throws Exception {
        Object carrier = Class.forName(VALUE)
                .getMethod("where", Class.forName(VALUE), Object.class)
                .invoke(null, value, "a");
        carrier.getClass().getMethod("run", Runnable.class).invoke(carrier, Threads.unchecked(body));
    }

    private static Object forkAndJoin(Callable<?> task) throws Exception {
        try (AutoCloseable scope = (AutoCloseable) call(SCOPE, "open", null)) {
            Object subtask =
                    Class.forName(SCOPE).getMethod("fork", Callable.class).invoke(scope, task);
            call(SCOPE, "join", scope);
            return ((Supplier<?>) subtask).get();
        }
    }

    private static Object call(String type, String method, Object receiver) throws Exception {
        return Class.forName(type).getMethod(method).invoke(receiver);
    }
}
