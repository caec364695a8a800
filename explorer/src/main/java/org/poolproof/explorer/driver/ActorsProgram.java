package org.poolproof.explorer.driver;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Vm;

/** Runs one sample of a jcstress test, each actor on a thread of its own. */
public final class ActorsProgram extends OrdinaryProgram {
    /** The outcome of a test of termination whose actor throws. */
    private static final String ERROR = "ERROR";

    private final StressActors test = Vm.given(StressActors.class);
    private boolean reported;
    private boolean actorThrew;

    @Override
    void run() throws ReflectiveOperationException, InterruptedException {
        Object instance = make(test.test());
        Object state = test.state().equals(test.test()) ? instance : make(test.state());
        Object result = test.result() == null ? null : make(test.result());
        Thread[] threads = new Thread[test.actors().size()];
        for (int i = 0; i < threads.length; i++) {
            String name = test.actors().get(i);
            threads[i] = new Thread(call(instance, name, state, result, null), name);
        }
        Runnable last = test.last() == null ? () -> {} : call(instance, test.last(), state, result, threads[0]);
        for (Thread thread : threads) {
            thread.start();
        }
        if (result == null) {
            last.run();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        if (result != null) {
            last.run();
        }
        report(result != null ? result.toString() : actorThrew ? ERROR : "TERMINATED");
    }

    private static Object make(String className) throws ReflectiveOperationException {
        return Class.forName(className).getDeclaredConstructor().newInstance();
    }

    private Runnable call(Object instance, String name, Object state, @Nullable Object result, @Nullable Thread actor) {
        for (Method method : instance.getClass().getMethods()) {
            if (method.getName().equals(name)) {
                Class<?>[] types = method.getParameterTypes();
                @Nullable Object[] arguments = new Object[types.length];
                for (int i = 0; i < types.length; i++) {
                    arguments[i] = types[i] == Thread.class ? actor : types[i].isInstance(result) ? result : state;
                }
                return () -> invoke(method, instance, arguments);
            }
        }
        throw Vm.unsupported("an actor that is not public");
    }

    private void invoke(Method method, Object instance, @Nullable Object[] arguments) {
        try {
            method.invoke(instance, arguments);
        } catch (InvocationTargetException thrown) {
            if (test.result() == null
                    && method.getName().equals(test.actors().get(0))
                    && !test.refuted().contains(ERROR)) {
                actorThrew = true;
            } else {
                dying(Objects.requireNonNull(thrown.getCause()));
            }
        } catch (IllegalAccessException e) {
            dying(e);
        }
    }

    @Ghost
    private void report(String outcome) {
        reported = true;
        Vm.outcome(outcome);
        if (test.refuted().contains(outcome)) {
            Vm.fail(ALLOWED_OUTCOMES, "the outcome %s can be reached", outcome);
        }
    }

    /** Threads that are left when the outcome is known are no concern of a jcstress test. */
    @Override
    public void atRest(int[] marks, boolean timersPending) {
        if (!reported && test.result() == null) {
            report("STALE");
        } else if (!reported) {
            super.atRest(marks, timersPending);
        }
    }

    @Override
    public void runsForEver(int[] marks) {
        if (!reported && test.result() == null && test.refuted().contains("STALE")) {
            Vm.fail(ALLOWED_OUTCOMES, "the outcome STALE can be reached: ");
        } else if (!reported && test.result() == null) {
            report("STALE");
        } else if (!reported) {
            super.runsForEver(marks);
        }
    }
}
