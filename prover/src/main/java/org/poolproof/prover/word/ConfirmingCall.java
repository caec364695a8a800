package org.poolproof.prover.word;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Instance;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;
import org.poolproof.prover.symbolic.SymbolicValue;
import org.poolproof.prover.symbolic.Term;
import org.poolproof.prover.symbolic.WordField;

/** Runs a path on the JVM, with the values that the solver chose and classes that are loaded afresh. */
final class ConfirmingCall {
    private static final int LIMIT_SECONDS = 5;

    /** How a real call ended, and the word after each of its accesses. */
    record Call(
            List<@Nullable Object> arguments,
            @Nullable Object answer,
            @Nullable Throwable thrown,
            List<Long> left) {}

    /** Ends a call that goes on past the counterexample. */
    static final class ScriptEnded extends Error {
        private static final long serialVersionUID = 1;
    }

    private final StandIn objects;
    private final SymbolicPath path;
    private final Example<?> example;
    private final ClassLoader loader;

    ConfirmingCall(ClassLoader loader, SymbolicPath path, Example<?> example, StandIn objects) {
        this.loader = loader;
        this.path = path;
        this.example = example;
        this.objects = objects;
        loader.setDefaultAssertionStatus(!path.marks().contains(Mark.ASSERTIONS_OFF));
    }

    /** Calls a static method on the path's inputs. */
    Call call(MethodBody code) {
        return apart(() -> invoke(code, null, arguments(code, path.inputs(), null)));
    }

    /** Whether a method of the specification fails to return true. */
    boolean refutes(MethodBody predicate, List<? extends @Nullable Object> arguments) {
        return !Boolean.TRUE.equals(
                apart(() -> invoke(predicate, null, new ArrayList<>(arguments))).answer());
    }

    /** The word that the path's constructor leaves, with that constructor's arguments. */
    Call firstWord(WordField word) {
        return apart(() -> {
            SymbolicPath.Making making = path.making();
            List<@Nullable Object> given =
                    making == null ? List.of() : arguments(making.constructor(), making.inputs(), null);
            return new Call(given, null, null, List.of(((Number) fieldOf(word).get(make())).longValue()));
        });
    }

    /** Calls a method of a new owner, whose accesses find {@code words} in turn. */
    Call call(WordField word, MethodBody code, List<Long> words) {
        return apart(() -> {
            Object owner = make();
            Field field = fieldOf(word);
            List<@Nullable Object> arguments = arguments(code, path.inputs(), owner);
            List<Long> values = new ArrayList<>();
            Object hook =
                    load(AccessHook.class.getName()).getField("OTHER_THREADS").get(null);
            ThreadLocal.class.getMethod("set", Object.class).invoke(hook, (Callable<Boolean>) () -> {
                if (values.size() == words.size()) {
                    throw new ScriptEnded();
                }
                values.add(((Number) field.get(owner)).longValue());
                set(field, owner, words.get(values.size() - 1));
                return true;
            });
            // A method that goes on to wait must come back, so that its word can be read.
            Thread caller = Thread.currentThread();
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(caller::interrupt);
            Call call = invoke(code, owner, arguments);
            values.add(((Number) field.get(owner)).longValue());
            return new Call(arguments, call.answer(), call.thrown(), values.subList(1, values.size()));
        });
    }

    private Field fieldOf(WordField word) throws ReflectiveOperationException {
        Field field = load(word.declarer()).getDeclaredField(word.field().name);
        field.setAccessible(true);
        return field;
    }

    private static void set(Field field, @Nullable Object owner, long value) throws IllegalAccessException {
        if (field.get(owner) instanceof AtomicInteger atomic) {
            atomic.set((int) value);
        } else if (field.get(owner) instanceof AtomicLong atomic) {
            atomic.set(value);
        } else {
            field.set(owner, number(field.getType(), value));
        }
    }

    private @Nullable Object make() throws ReflectiveOperationException {
        SymbolicPath.Making making = path.making();
        return making == null
                ? null
                : invokeReal(making.constructor(), null, arguments(making.constructor(), making.inputs(), null));
    }

    private @Nullable Object invokeReal(MethodBody code, @Nullable Object receiver, List<@Nullable Object> arguments)
            throws ReflectiveOperationException {
        Executable real = real(code);
        return real instanceof Method method
                ? method.invoke(receiver, arguments.toArray())
                : ((Constructor<?>) real).newInstance(arguments.toArray());
    }

    private List<@Nullable Object> arguments(MethodBody code, List<SymbolicValue> inputs, @Nullable Object owner)
            throws ReflectiveOperationException {
        List<@Nullable Object> arguments = new ArrayList<>();
        for (Class<?> type : real(code).getParameterTypes()) {
            // A path that ends while its class is initialized may have taken no input.
            SymbolicValue input = arguments.size() < inputs.size() ? inputs.get(arguments.size()) : Term.of(0);
            if (input instanceof Term term) {
                arguments.add(type.isPrimitive() ? number(type, example.valueOf(term)) : null);
            } else if (input.equals(Instance.NULL)) {
                arguments.add(null);
            } else if (type.isEnum()) {
                Field constant = type.getDeclaredField(((Instance) input).constantName);
                constant.trySetAccessible();
                arguments.add(constant.get(null));
            } else {
                boolean fits = objects != StandIn.NULL && !type.isInterface() && type.isInstance(owner);
                // A constructor would only refuse a null.
                StandIn given = code.isInitializer() && objects == StandIn.NULL ? StandIn.QUIET : objects;
                arguments.add(fits ? owner : given.of(type, loader));
            }
        }
        return arguments;
    }

    /** {@code value} as an argument for a method of the spec of {@code word}. */
    static Object number(WordField word, long value) {
        return number(word.bits() == Long.SIZE ? long.class : int.class, value);
    }

    private static Object number(Class<?> type, long value) {
        return switch (type.getName()) {
            case "boolean" -> Boolean.valueOf(value != 0);
            case "byte" -> Byte.valueOf((byte) value);
            case "short" -> Short.valueOf((short) value);
            case "char" -> Character.valueOf((char) value);
            case "int" -> Integer.valueOf((int) value);
            default -> Long.valueOf(value);
        };
    }

    private Call invoke(MethodBody code, @Nullable Object receiver, List<@Nullable Object> arguments)
            throws ReflectiveOperationException {
        try {
            return new Call(arguments, invokeReal(code, receiver, arguments), null, List.of());
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof LinkageError broken && !(broken instanceof ExceptionInInitializerError)) {
                throw broken;
            }
            return new Call(arguments, null, e.getCause(), List.of());
        } catch (ExceptionInInitializerError e) {
            return new Call(arguments, null, e, List.of());
        }
    }

    private Class<?> load(String name) throws ClassNotFoundException {
        return loader.loadClass(name.replace('/', '.'));
    }

    private Executable real(MethodBody code) throws ReflectiveOperationException {
        Class<?> owner = load(code.owner.name);
        Executable found = Stream.<Executable[]>of(owner.getDeclaredMethods(), owner.getDeclaredConstructors())
                .flatMap(Stream::of)
                .filter(real -> real instanceof Method method
                        ? code.isNamed(code.owner.name, method.getName(), Type.getMethodDescriptor(method))
                        : code.isInitializer()
                                && code.method.desc.equals(Type.getConstructorDescriptor((Constructor<?>) real)))
                .findAny()
                .orElseThrow(() -> new NoSuchMethodException(code.name()));
        found.setAccessible(true);
        return found;
    }

    /** Runs checked code on a thread of its own, since past a counterexample it may loop for ever. */
    private static <T> T apart(Callable<T> action) {
        FutureTask<T> task = new FutureTask<>(action);
        Thread thread = new Thread(task, "poolproof-confirm");
        thread.setDaemon(true);
        thread.start();
        String failure;
        try {
            return task.get(LIMIT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            failure = "could not be called: " + (cause instanceof InvocationTargetException ? cause.getCause() : cause);
        } catch (TimeoutException e) {
            failure = "did not end within " + LIMIT_SECONDS + " s";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = "was interrupted";
        }
        throw new Inconclusive("on the values that the solver chose, the real method " + failure);
    }

    static Inconclusive unconfirmed(String name) {
        return new Inconclusive(
                "the solver found a counterexample to " + name
                        + " that the real method did not confirm; it may need a value from a field or a call that is not followed");
    }
}
