package org.poolproof.checker.explore.code;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which library classes are replaced. The model of {@code a.b.Name} is {@code NameModel} in the model package. */
public final class Models {
    static final String PACKAGE = "org/poolproof/checker/explore/model/";

    private static final List<String> REPLACED = List.of(
            "java/lang/ClassValue",
            "java/lang/System",
            "java/lang/Thread",
            "java/lang/ThreadLocal",
            "java/lang/Throwable",
            "java/lang/ref/Cleaner",
            "java/lang/ref/WeakReference",
            "java/security/AccessController",
            "java/util/HashSet",
            "java/util/concurrent/ArrayBlockingQueue",
            "java/util/concurrent/ConcurrentHashMap",
            "java/util/concurrent/ConcurrentHashMap$KeySetView",
            "java/util/concurrent/CountDownLatch",
            "java/util/concurrent/LinkedBlockingDeque",
            "java/util/concurrent/LinkedBlockingQueue",
            "java/util/concurrent/LinkedTransferQueue",
            "java/util/concurrent/PriorityBlockingQueue",
            "java/util/concurrent/Semaphore",
            "java/util/concurrent/SynchronousQueue",
            "java/util/concurrent/atomic/LongAdder",
            "java/util/concurrent/locks/AbstractQueuedSynchronizer",
            "java/util/concurrent/locks/LockSupport",
            "java/util/concurrent/locks/ReentrantLock",
            "jdk/internal/ref/CleanerFactory",
            "jdk/internal/vm/SharedThreadContainer");

    /** Replaced in a user's pool only. */
    private static final String OUR_QUEUE = "org/poolproof/executor/queue/SegmentedQueue";

    /** Single methods, each replaced by a static method of a model that takes any receiver first. */
    private static final Map<String, String> REDIRECTED = Map.of(
            "java/lang/Object.wait", "MonitorModel.await",
            "java/lang/Object.notify", "MonitorModel.signal",
            "java/lang/Object.notifyAll", "MonitorModel.signalAll",
            "java/util/concurrent/Executors.defaultThreadFactory", "ThreadModel.defaultFactory");

    private static final Map<String, String> REAL_NAMES = new HashMap<>();

    static {
        REPLACED.forEach(real -> REAL_NAMES.put(modelName(real), real));
        REAL_NAMES.put(modelName(OUR_QUEUE), OUR_QUEUE);
    }

    private Models() {}

    /** The class file to read when the code asks for {@code name}. */
    static String fileOf(String name, boolean ofAUser) {
        return REPLACED.contains(name) || (ofAUser && name.equals(OUR_QUEUE)) ? modelName(name) : name;
    }

    /** The name under which the class in the file {@code name} runs. */
    static String runsAs(String name) {
        return REAL_NAMES.getOrDefault(name, name);
    }

    /** The method that runs in place of {@code method}; null if it runs itself. */
    public static @Nullable GuestMethod redirect(GuestMethod method, Classes classes) {
        String target = REDIRECTED.get(method.owner().name() + "." + method.name());
        if (target == null) {
            return null;
        }
        int dot = target.indexOf('.');
        String receiver = method.isStatic() ? "" : "L" + method.owner().name() + ";";
        return classes.named(runsAs(PACKAGE + target.substring(0, dot)))
                .method(target.substring(dot + 1) + "(" + receiver
                        + method.descriptor().substring(1));
    }

    private static String modelName(String real) {
        return PACKAGE + real.substring(Math.max(real.lastIndexOf('/'), real.lastIndexOf('$')) + 1) + "Model";
    }
}
