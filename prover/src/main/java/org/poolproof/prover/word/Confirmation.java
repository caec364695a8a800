package org.poolproof.prover.word;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.Datum;
import org.poolproof.prover.symbolic.Instance;
import org.poolproof.prover.symbolic.Route;
import org.poolproof.prover.symbolic.SharedWord;
import org.poolproof.prover.symbolic.Term;

/**
 * Confirms counterexamples on the JVM, with the classes that were read. The one change is a call before each access
 * to the word, which plays the other threads.
 */
public final class Confirmation extends ClassLoader {
    private static final int LIMIT_SECONDS = 5;
    private static final String HOOK = "otherThreads$";
    private static final String RUNNABLE = "java/lang/Runnable";

    private final Codebase program;

    /** How a real call ended, and the word after each of its accesses. */
    record Call(@Nullable Object answer, @Nullable Throwable thrown, List<Integer> left) {}

    /** Ends a call that goes on past the counterexample. */
    static final class ScriptEnded extends Error {
        private static final long serialVersionUID = 1;
    }

    public Confirmation(Codebase program) {
        super(getPlatformClassLoader());
        this.program = program;
    }

    /** The real arguments of a method, for a route's inputs. */
    List<Object> arguments(MethodBody code, Route route, Example<?> example) {
        List<Object> arguments = new ArrayList<>();
        for (Datum input : route.inputs()) {
            Type type = code.parameters().get(arguments.size());
            if (input instanceof Instance constant) {
                arguments.add(reflect(() -> accessible(load(type.getInternalName()), constant.constantName)
                        .get(null)));
            } else {
                long value = example.valueOf((Term) input);
                switch (type.getSort()) {
                    case Type.BOOLEAN -> arguments.add(value != 0);
                    case Type.INT -> arguments.add((int) value);
                    default -> arguments.add(value);
                }
            }
        }
        return arguments;
    }

    Call callStatic(MethodBody code, List<? extends @Nullable Object> arguments) {
        return reflect(() -> invoke(code, null, arguments));
    }

    /** Calls a method of a new {@code AtomicCtl}, whose accesses find {@code words} in turn. */
    Call callWord(MethodBody code, List<Object> arguments, List<Integer> words) {
        return reflect(() -> {
            Class<?> type = load(Codebase.ATOMIC_CTL);
            Object ctl = type.getConstructor().newInstance();
            AtomicInteger word = wordOf(ctl);
            List<Integer> values = new ArrayList<>();
            Runnable otherThreads = () -> {
                if (values.size() == words.size()) {
                    throw new ScriptEnded();
                }
                values.add(word.getAndSet(words.get(values.size())));
            };
            accessible(type, HOOK).set(null, otherThreads);
            Call call = invoke(code, ctl, arguments);
            values.add(word.get());
            return new Call(call.answer(), call.thrown(), values.subList(1, values.size()));
        });
    }

    int initialWord() {
        return reflect(() ->
                wordOf(load(Codebase.ATOMIC_CTL).getConstructor().newInstance()).get());
    }

    private AtomicInteger wordOf(Object ctl) throws ReflectiveOperationException {
        return (AtomicInteger)
                accessible(ctl.getClass(), WriteSites.wordField(program).name).get(ctl);
    }

    private Call invoke(MethodBody code, @Nullable Object receiver, List<? extends @Nullable Object> arguments)
            throws ReflectiveOperationException {
        for (Method method : load(code.owner.name).getDeclaredMethods()) {
            if (method.getName().equals(code.method.name)
                    && Type.getMethodDescriptor(method).equals(code.method.desc)) {
                method.setAccessible(true);
                try {
                    return new Call(method.invoke(receiver, arguments.toArray()), null, List.of());
                } catch (InvocationTargetException e) {
                    if (e.getCause() instanceof LinkageError broken) {
                        throw broken;
                    }
                    return new Call(null, e.getCause(), List.of());
                }
            }
        }
        throw new NoSuchMethodException(code.name());
    }

    private Class<?> load(String internalName) throws ClassNotFoundException {
        return loadClass(internalName.replace('/', '.'));
    }

    private static Field accessible(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.trySetAccessible();
        return field;
    }

    /** Runs checked code on a thread of its own, since past a counterexample it may loop for ever. */
    private static <T> T reflect(Callable<T> action) {
        FutureTask<T> task = new FutureTask<>(action);
        Thread thread = new Thread(task, "poolproof-replay");
        thread.setDaemon(true);
        thread.start();
        String failure;
        try {
            return task.get(LIMIT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            failure = "could not be called: " + e.getCause();
        } catch (TimeoutException e) {
            failure = "did not end within " + LIMIT_SECONDS + " s";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = "was interrupted";
        }
        throw new Undecided("the solver found a counterexample, but the real method " + failure);
    }

    static Undecided unconfirmed(String name) {
        return new Undecided("the solver found a counterexample to " + name + " that the real method did not confirm");
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        byte[] bytes = program.bytes(internalName);
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        byte[] defined = internalName.equals(Codebase.ATOMIC_CTL) ? withHook(bytes) : bytes;
        return defineClass(name, defined, 0, defined.length);
    }

    private static byte[] withHook(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        String descriptor = "L" + RUNNABLE + ";";
        type.fields.add(new FieldNode(Opcodes.ACC_STATIC, HOOK, descriptor, null, null));
        for (MethodNode method : type.methods) {
            if (method.name.startsWith("<")) {
                continue;
            }
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof MethodInsnNode call && call.owner.equals(SharedWord.TYPE)) {
                    method.instructions.insertBefore(
                            call, new FieldInsnNode(Opcodes.GETSTATIC, type.name, HOOK, descriptor));
                    method.instructions.insertBefore(
                            call, new MethodInsnNode(Opcodes.INVOKEINTERFACE, RUNNABLE, "run", "()V"));
                }
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }
}
