package org.poolproof.checker.explore.driver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Inspect;
import org.poolproof.explorer.guest.Vm;

/**
 * A user's pool, and what its method made on the way, however deep a wrapper hides it: the queues, and the engines. An
 * engine is an executor with the size getters of {@code ThreadPoolExecutor}, which a fork has too.
 */
final class UserPoolParts {
    private static final String CORE = "getCorePoolSize()I";
    private static final String MAX = "getMaximumPoolSize()I";
    private static final String TIMES_OUT = "allowsCoreThreadTimeOut()Z";
    private static final String SET_TIME_OUT = "allowCoreThreadTimeOut(Z)V";

    final Executor pool;
    final Object[] engines;
    final Object[] services;
    private final Object[] queues;

    /** Calls the user's method. */
    UserPoolParts(UserPool given) throws Exception {
        Class<?>[] types = given.sizes().isEmpty() ? new Class<?>[0] : new Class<?>[] {int.class, int.class, int.class};
        try {
            pool = (Executor) Objects.requireNonNull(Class.forName(given.className())
                    .getDeclaredMethod(given.method(), types)
                    .invoke(null, given.sizes().toArray()));
        } catch (java.lang.reflect.InvocationTargetException thrown) {
            if (thrown.getCause() instanceof Exception checked) {
                throw checked;
            }
            throw (Error) Objects.requireNonNull(thrown.getCause());
        }
        services = Inspect.made(ExecutorService.class);
        queues = Inspect.made(Queue.class);
        List<Object> found = new ArrayList<>();
        for (Object executor : services) {
            if (Inspect.has(executor, CORE) && Inspect.has(executor, MAX)) {
                found.add(executor);
            }
        }
        engines = Vm.sealed(found.toArray());
    }

    /** The word that the user has named, or else that of the one pool of ours or of the JDK's that has been made so far. */
    static @Nullable Word word(UserPool given) {
        String field = given.word();
        if (field == null) {
            Object[] ours = Inspect.made(org.poolproof.executor.ThreadPoolExecutor.class);
            List<Object> pools = new ArrayList<>(Arrays.asList(ours));
            for (Object jdk : Inspect.made(java.util.concurrent.ThreadPoolExecutor.class)) {
                // The view of our pool as one of the JDK's has a word that never moves.
                if (!jdk.getClass().getName().startsWith("org.poolproof.executor.")) {
                    pools.add(jdk);
                }
            }
            return pools.size() == 1 ? Word.of(pools.get(0)) : null;
        }
        try {
            Object[] owners = Inspect.made(
                    Class.forName(field.substring(0, field.indexOf('.')).replace('/', '.')));
            if (owners.length != 1) {
                throw Vm.unsupported("--word, since the method makes " + owners.length + " instances of its class");
            }
            return new Word(owners[0], field, given.layout());
        } catch (ClassNotFoundException e) {
            throw Vm.unsupported("--word, whose class is missing");
        }
    }

    /** Whether each executor that the method made has been shut down, as those under a view of a shared pool are not. */
    boolean areAllShutDown() {
        for (Object service : services) {
            if (!((ExecutorService) service).isShutdown()) {
                return false;
            }
        }
        return true;
    }

    /** Carries out {@code --core-timeout}. */
    void timeOutCore() {
        if (engines.length != 1 || !Inspect.has(engines[0], SET_TIME_OUT)) {
            throw Vm.unsupported("--core-timeout on a pool without one allowCoreThreadTimeOut method");
        }
        try {
            Inspect.call(engines[0], SET_TIME_OUT, 1);
        } catch (IllegalArgumentException e) {
            throw Vm.unsupported("--core-timeout on a pool that refuses it, as one without a keep-alive time does");
        }
    }

    /** Whether some engine lets its core workers time out, or does not say. */
    boolean coreMayTimeOut() {
        for (Object engine : engines) {
            if (!Inspect.has(engine, TIMES_OUT) || Inspect.call(engine, TIMES_OUT) != 0) {
                return true;
            }
        }
        return engines.length == 0;
    }

    boolean hasHook() {
        return engines.length == 1 && Inspect.has(engines[0], "terminated()V");
    }

    /** The core size, if all engines agree on one. */
    int core() {
        return agreed(CORE);
    }

    int max() {
        return agreed(MAX);
    }

    private int agreed(String getter) {
        int size = engines.length == 0 ? UserPool.UNKNOWN : Inspect.call(engines[0], getter);
        for (Object engine : engines) {
            size = Inspect.call(engine, getter) == size ? size : UserPool.UNKNOWN;
        }
        return size;
    }

    /** The room in the empty queue of the one engine. */
    int capacity() {
        for (Object queue : queues) {
            if (engines.length > 0 && core() != UserPool.UNKNOWN && queue instanceof BlockingQueue<?> blocking) {
                return blocking.remainingCapacity();
            }
        }
        return UserPool.UNKNOWN;
    }

    /** The tasks without a fate that are in any of the queues, unwrapped. One queue may be a view of another. */
    Object[] queued() {
        List<Task> tasks = new ArrayList<>();
        for (Object queue : queues) {
            for (Object entry : ((Queue<?>) queue).toArray()) {
                Task task = entry == null ? null : Inspect.inside(entry, Task.class);
                if (task != null && task.fate.equals(Ledger.NO_FATE) && !tasks.contains(task)) {
                    tasks.add(task);
                }
            }
        }
        return tasks.toArray();
    }
}
