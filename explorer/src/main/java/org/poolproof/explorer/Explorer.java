package org.poolproof.explorer;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.Library;
import org.poolproof.explorer.driver.Entry;
import org.poolproof.explorer.program.ProgramChecks;
import org.poolproof.explorer.search.Allowance;
import org.poolproof.explorer.search.Watch;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.explorer.vm.Subject;

/**
 * Searches every interleaving of a method, from a test in any framework.
 *
 * <pre>{@code
 * Result result = Explorer.of(RefCountTest.class, "twoBorrowers").check();
 * }</pre>
 *
 * <p>A program is right if, in every run, no thread dies of an exception and every thread that is no daemon ends. Its
 * bytecode is interpreted, so nothing that it does reaches this JVM. Instances are immutable.
 */
public final class Explorer {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);

    /** The classes that the latest search loaded, for the next one over the same loader. */
    private static final AtomicReference<@Nullable Loaded> LATEST = new AtomicReference<>();

    private record Loaded(ClassLoader loader, Classes classes) {}

    /** A program written as a lambda. It may capture nothing, since it does not run on this JVM. */
    @FunctionalInterface
    public interface Body extends Serializable {
        /**
         * Runs on the program's first thread.
         *
         * @throws Exception which is a violation
         */
        void run() throws Exception;
    }

    /** The code to explore, and what its check is called. */
    private record Target(ClassLoader loader, String name, Entry entry) {}

    private final Target target;
    private final World world;
    private final Library library;
    private final long maxStates;
    private final Duration timeLimit;

    private Explorer(Target target, World world, Library library, long maxStates, Duration timeLimit) {
        this.target = target;
        this.world = world;
        this.library = library;
        this.maxStates = maxStates;
        this.timeLimit = timeLimit;
    }

    /**
     * Names a method without parameters. If it is not static, the program begins by making an instance.
     *
     * @param owner the class that declares it
     * @param method its name
     * @return an explorer of that method
     * @throws IllegalArgumentException if there is no such method
     */
    public static Explorer of(Class<?> owner, String method) {
        try {
            return of(owner, List.of(owner.getDeclaredMethod(method)));
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(
                    owner.getName() + " declares no method '" + method + "' without parameters", e);
        }
    }

    /**
     * Names several methods, which the first thread calls in turn, on one new instance of {@code owner} unless they are
     * static.
     *
     * @param owner the class that has them
     * @param methods at least one, each without parameters
     * @return an explorer of that program
     */
    public static Explorer of(Class<?> owner, List<Method> methods) {
        if (methods.isEmpty()) {
            throw new IllegalArgumentException("there is no method to explore");
        }
        for (Method method : methods) {
            if (method.getParameterCount() > 0 || Modifier.isAbstract(method.getModifiers())) {
                throw new IllegalArgumentException(
                        method.getName() + " cannot be explored, since it takes parameters or has no body");
            }
        }
        List<String> names = methods.stream()
                .map(method -> method.getDeclaringClass().getName() + "#" + method.getName())
                .toList();
        String name = names.size() == 1 ? names.get(0) : owner.getName();
        Target target = new Target(owner.getClassLoader(), name, new Entry(owner.getName(), names));
        return new Explorer(target, World.DEFAULT, Library.STANDARD, Long.MAX_VALUE, TIME_LIMIT);
    }

    /**
     * Takes a lambda, or a reference to a static method.
     *
     * @param body which captures no variable, and not {@code this}
     * @return an explorer of that code
     */
    public static Explorer of(Body body) {
        try {
            Method form = body.getClass().getDeclaredMethod("writeReplace");
            form.setAccessible(true);
            SerializedLambda lambda = (SerializedLambda) form.invoke(body);
            if (lambda.getCapturedArgCount() > 0) {
                throw new IllegalArgumentException(
                        "the lambda captures a variable or 'this'; make all that it uses inside it");
            }
            return of(
                    Class.forName(
                            lambda.getImplClass().replace('/', '.'),
                            false,
                            body.getClass().getClassLoader()),
                    lambda.getImplMethodName());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("the body must be a lambda or a method reference", e);
        }
    }

    /**
     * Gives up as inconclusive at so many states. The default is what the heap holds.
     *
     * @param states at least 1
     * @return the changed explorer
     */
    public Explorer maxStates(long states) {
        if (states < 1) {
            throw new IllegalArgumentException("the most states must be at least 1, not " + states);
        }
        return new Explorer(target, world, library, states, timeLimit);
    }

    /**
     * Gives up as inconclusive after this time. The default is 2 minutes.
     *
     * @param limit how long the search may take
     * @return the changed explorer
     */
    public Explorer timeLimit(Duration limit) {
        return new Explorer(target, world, library, maxStates, Objects.requireNonNull(limit));
    }

    /**
     * Sets a system property for the program, which sees none of this JVM's but the JDK's own.
     *
     * @param key its name
     * @param value its value
     * @return the changed explorer
     */
    public Explorer property(String key, String value) {
        return in(world.withProperty(key, value));
    }

    /**
     * Sets how many processors the program is told of. The default is 2.
     *
     * @param count at least 1
     * @return the changed explorer
     */
    public Explorer processors(int count) {
        return in(world.withProcessors(count));
    }

    /**
     * Runs the JDK's own code everywhere, which takes many more states.
     *
     * @return the changed explorer
     */
    public Explorer withoutModels() {
        return without(Reduction.MODELS);
    }

    /**
     * Switches reductions off, which takes more states.
     *
     * @param reductions those to do without
     * @return the changed explorer
     */
    public Explorer without(Reduction... reductions) {
        return in(world.without(Stream.of(reductions)
                .map(reduction -> Reductions.Way.valueOf(reduction.name()))
                .toArray(Reductions.Way[]::new)));
    }

    /**
     * Only looks for a bug, in the runs with no preemption, then in those with one, and so on. The result is never
     * exhausted: without a violation it is inconclusive, and its reason has the bound that was completed.
     *
     * @param most at least 0
     * @return the changed explorer
     */
    public Explorer preemptions(int most) {
        return in(world.with(world.tactics().withPreemptions(most)));
    }

    /**
     * Sets how many threads a large search uses, which changes no result. The default is one for each processor.
     *
     * @param count at least 1
     * @return the changed explorer
     */
    public Explorer cores(int count) {
        return in(world.with(world.tactics().onCores(count)));
    }

    /**
     * Searches under sequential consistency, in place of Java's memory model. A missing {@code volatile} then goes unseen.
     *
     * @return the changed explorer
     */
    public Explorer sequentiallyConsistent() {
        return in(world.withMemory(Subject.Memory.SC));
    }

    /**
     * Makes any data race a violation, even one that leads to nothing wrong.
     *
     * @return the changed explorer
     */
    public Explorer raceFree() {
        return in(world.withMemory(Subject.Memory.RACE_FREE));
    }

    /**
     * Takes the methods of some classes to do nothing, as suits a logging library. Each of its levels is then off.
     *
     * @param prefixes how the names of those classes begin
     * @return the changed explorer
     */
    public Explorer silence(String... prefixes) {
        return new Explorer(target, world, library.withSilenced(List.of(prefixes)), maxStates, timeLimit);
    }

    private Explorer in(World other) {
        return new Explorer(target, other, library, maxStates, timeLimit);
    }

    /**
     * Searches, whatever comes of it.
     *
     * @return the result, which may be a violation or inconclusive
     */
    public Result run() {
        ClassLoader loader = target.loader();
        Loaded loaded = LATEST.getAndSet(null);
        if (loaded == null
                || !loaded.loader().equals(loader)
                || !loaded.classes().library().equals(library)) {
            loaded = new Loaded(loader, new Classes(new ClassFiles(loader), library));
        }
        Allowance allowance = new Allowance(timeLimit, 1);
        Watch watch = (states, depth, bytes) ->
                Thread.currentThread().isInterrupted() ? "it was interrupted" : allowance.objection(0, bytes);
        Check check = new ProgramChecks(loaded.classes(), world, maxStates, watch)
                .of(target.name(), target.entry(), List.of());
        LATEST.set(loaded);
        return new Result(check);
    }

    /**
     * Searches, and prints what the pass rests on to standard output.
     *
     * @return the result, which is exhausted
     * @throws AssertionError with the trace of a violation, or the reason why the search is inconclusive
     */
    public Result check() {
        Result result = run();
        if (result.verdict() != Result.Verdict.EXHAUSTED) {
            throw new AssertionError(result.toString());
        }
        System.out.println(result);
        return result;
    }
}
