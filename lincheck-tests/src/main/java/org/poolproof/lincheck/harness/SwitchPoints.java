package org.poolproof.lincheck.harness;

import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kotlin.jvm.functions.Function1;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuarantee;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.util.AnalysisSectionType;
import org.poolproof.checks.ledger.TaskLedger;
import org.poolproof.lincheck.meter.Agent;

/**
 * Says where Lincheck may switch threads in a race.
 *
 * <p>Lincheck tries schedules in order of their number of switches, at every access to shared memory. Left alone it
 * would spend its invocations on switches in the set-up, the bookkeeping and the inside of locks. So it is told to
 * switch only in the pool, before a lock is taken, and at a {@link #step}.
 */
public final class SwitchPoints {
    private static final AtomicBoolean STEP = new AtomicBoolean();
    private static final String LOCKS = "java.util.concurrent.locks.";
    private static final String QUEUE = "org.poolproof.executor.queue.";

    /** For code that hangs where Lincheck cannot see. A hang that it can see is found without a clock. */
    private static final long INVOCATION_MILLIS = 180_000;

    /** Bookkeeping that never waits and never calls the pool. Each call is one action, and is left out of traces. */
    private static final Set<String> UNSEEN = names(
            RaceLedger.class,
            TaskLedger.class,
            QueueState.class,
            ThreadTable.class,
            Flag.class,
            Agent.class,
            UserFactory.class);

    /** Code that is never preempted, nor is anything that it calls. It gives way only by waiting. */
    private static final Set<String> QUIET = names(Waiting.class, Director.class);

    private static final Set<String> STATUS = Set.of("interrupt", "isInterrupted");

    private SwitchPoints() {}

    /** Lets Lincheck switch threads here. */
    public static void step() {
        STEP.set(true);
    }

    /** The settings that all model checks share. */
    public static ModelCheckingOptions modelChecking() {
        Agent.prepareModelChecking();
        return new ModelCheckingOptions()
                // Lincheck would take a walk over the workers or the slots, which writes nothing, for a wait.
                .enableAwaitLoopsAnalysis(false)
                .loopIterationsBeforeThreadSwitch(20)
                .loopBound(201)
                // Its loops only let time pass, and are longer than that bound.
                .addGuarantee(guarantee(AnalysisSectionType.IGNORED, (QUEUE + "BackOff")::equals, method -> true))
                .invocationTimeout$lincheck(INVOCATION_MILLIS);
    }

    /** The settings that races add. */
    static List<ManagedStrategyGuarantee> guarantees() {
        return List.of(
                guarantee(AnalysisSectionType.IGNORED, UNSEEN::contains, method -> true),
                guarantee(AnalysisSectionType.SILENT_PROPAGATING, QUIET::contains, method -> true),
                // Outside a silent section every park returns at once, and a lost wake-up would go unnoticed.
                guarantee(AnalysisSectionType.SILENT, (LOCKS + "LockSupport")::equals, SwitchPoints::notePark),
                guarantee(
                        AnalysisSectionType.SILENT,
                        SwitchPoints::isLock,
                        method -> !method.equals("compareAndSetState")),
                guarantee(AnalysisSectionType.SILENT, (QUEUE + "Waiters")::equals, "await"::equals),
                guarantee(AnalysisSectionType.IGNORED, RaceThread.class.getName()::equals, STATUS::contains),
                guarantee(AnalysisSectionType.NORMAL, Thread.class.getName()::equals, SwitchPoints::noteThreadCall),
                guarantee(AnalysisSectionType.NORMAL, SwitchPoints::isJdkPool, method -> true));
    }

    /** Lincheck asks about each call as it is made, and on the calling thread. That is the only way to hear of it. */
    private static boolean noteThreadCall(String method) {
        if (method.equals("interrupted")) {
            RaceThread.beforeStatusIsCleared();
        }
        return false;
    }

    private static boolean notePark(String method) {
        if (method.startsWith("park")) {
            RaceLedger.current().parked(!method.equals("park"));
        }
        return true;
    }

    private static boolean isLock(String className) {
        return className.startsWith(LOCKS + "ReentrantLock")
                || className.startsWith(LOCKS + "AbstractQueuedSynchronizer");
    }

    private static boolean isJdkPool(String className) {
        return className.equals("java.util.concurrent.ThreadPoolExecutor");
    }

    private static Set<String> names(Class<?>... classes) {
        return Stream.of(classes).map(Class::getName).collect(Collectors.toUnmodifiableSet());
    }

    /** Lincheck's builder offers only two of its kinds of section, and a thread cannot wait in either. */
    private static ManagedStrategyGuarantee guarantee(
            AnalysisSectionType type, Function1<String, Boolean> classes, Function1<String, Boolean> methods) {
        try {
            Constructor<ManagedStrategyGuarantee> constructor = ManagedStrategyGuarantee.class.getDeclaredConstructor(
                    Function1.class, Function1.class, AnalysisSectionType.class);
            constructor.setAccessible(true);
            return constructor.newInstance(classes, methods, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this version of Lincheck makes its guarantees in another way", e);
        }
    }
}
