package org.poolproof.checker.explore.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import org.poolproof.checker.explore.guest.Inspect;
import org.poolproof.checker.explore.guest.Vm;

/**
 * A user's pool, and what its method made on the way, however deep a wrapper hides it: the queues, and the engines. An
 * engine is an executor with the size getters of {@code ThreadPoolExecutor}, which a fork has too.
 */
final class UserPoolParts {
    private static final String CORE = "getCorePoolSize()I";
    private static final String MAX = "getMaximumPoolSize()I";
    private static final String TIMES_OUT = "allowsCoreThreadTimeOut()Z";
    private static final String SET_TIME_OUT = "allowCoreThreadTimeOut(Z)V";

    final ExecutorService pool;
    final Object[] engines;
    private final Object[] queues;

    /** Calls the user's method. */
    UserPoolParts() {
        int[] sizes = Vm.setting("takesSizes") == 0
                ? new int[0]
                : new int[] {Vm.setting("givenCore"), Vm.setting("givenMax"), Vm.setting("givenQueue")};
        Object made = Inspect.callStatic(Vm.textSetting("poolClass"), Vm.textSetting("poolMethod"), sizes);
        pool = (ExecutorService) Objects.requireNonNull(made);
        queues = Inspect.made(Queue.class);
        List<Object> found = new ArrayList<>();
        for (Object executor : Inspect.made(ExecutorService.class)) {
            if (Inspect.has(executor, CORE) && Inspect.has(executor, MAX)) {
                found.add(executor);
            }
        }
        engines = Vm.sealed(found.toArray());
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

    /** The least core size of any engine; 0 if there is none. */
    int core() {
        int least = engines.length == 0 ? 0 : Integer.MAX_VALUE;
        for (Object engine : engines) {
            least = Math.min(least, Inspect.call(engine, CORE));
        }
        return least;
    }

    /** The greatest maximum of any engine; no bound if there is none. */
    int max() {
        int greatest = engines.length == 0 ? Integer.MAX_VALUE : 0;
        for (Object engine : engines) {
            greatest = Math.max(greatest, Inspect.call(engine, MAX));
        }
        return greatest;
    }

    /** The room in the first blocking queue; no bound if there is none. */
    int capacity() {
        for (Object queue : queues) {
            if (queue instanceof BlockingQueue<?> blocking) {
                return blocking.remainingCapacity();
            }
        }
        return Integer.MAX_VALUE;
    }

    /** The tasks without a fate that are in any of the queues, unwrapped. One queue may be a view of another. */
    Object[] queued() {
        List<Task> tasks = new ArrayList<>();
        for (Object queue : queues) {
            for (Object entry : ((Queue<?>) queue).toArray()) {
                Task task = Inspect.inside(entry, Task.class);
                if (task != null && task.fate.equals(Ledger.NO_FATE) && !tasks.contains(task)) {
                    tasks.add(task);
                }
            }
        }
        return tasks.toArray();
    }
}
