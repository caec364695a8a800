package org.poolproof.prover.automaton;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Inconclusive;

/**
 * The two fields along which a walk over the worker set meets each worker that has a thread. The proofs assume that of
 * any number of workers. Here the real set is taken through every state that it has with three: one at each end of the
 * list, and one between.
 */
final class WorkerLinks {
    private static final int WORKERS = 3;

    private final String worker;
    private final String set;
    private final List<Object> objects = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();

    /** Each pair of a field of the set and a field of the worker that has not failed. */
    private final List<List<Field>> walks = new ArrayList<>();

    WorkerLinks(Codebase program, String set, String worker) {
        this.set = set;
        this.worker = worker;
        ClassLoader loader = program.loader(Map.of());
        try {
            explore(loader.loadClass(set.replace('/', '.')), loader.loadClass(worker.replace('/', '.')));
        } catch (ReflectiveOperationException | LinkageError | IllegalArgumentException e) {
            throw new Inconclusive("cannot try the worker set: " + (e.getCause() == null ? e : e.getCause()));
        }
    }

    /** Whether a method is one of those that alone may link a worker or give it a thread. */
    boolean isOperation(MethodBody code) {
        return code.owner.name.equals(set)
                && code.is(Opcodes.ACC_SYNCHRONIZED)
                && code.method.desc.startsWith("(L" + worker + ";");
    }

    boolean isWalked(FieldInsnNode access) {
        return (access.owner.equals(set) || access.owner.equals(worker))
                && walks.get(0).get(access.owner.equals(set) ? 0 : 1).getName().equals(access.name);
    }

    private void explore(Class<?> setType, Class<?> workerType) throws ReflectiveOperationException {
        for (int made = 0; made <= WORKERS; made++) {
            Constructor<?> maker = (made == 0 ? setType : workerType).getDeclaredConstructors()[0];
            maker.setAccessible(true);
            objects.add(maker.newInstance(new Object[maker.getParameterCount()]));
        }
        Stream.of(setType, workerType)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> field.getType() == workerType || field.getType() == Thread.class)
                .forEach(fields::add);
        List<Method> operations = Stream.of(setType.getDeclaredMethods())
                .filter(method -> (method.getModifiers() & Opcodes.ACC_SYNCHRONIZED) != 0
                        && method.getParameterCount() > 0
                        && method.getParameterTypes()[0] == workerType)
                .toList();
        Stream.<AccessibleObject>concat(fields.stream(), operations.stream())
                .forEach(member -> member.setAccessible(true));
        for (Field first : fields) {
            fields.stream()
                    .filter(next -> first.getDeclaringClass() == setType
                            && next.getDeclaringClass() == workerType
                            && next.getType() == workerType)
                    .forEach(next -> walks.add(List.of(first, next)));
        }

        Set<List<@Nullable Object>> seen = new HashSet<>();
        Deque<List<@Nullable Object>> open = new ArrayDeque<>(List.of(swap(null)));
        while (!open.isEmpty()) {
            List<@Nullable Object> state = open.pop();
            for (Method operation : operations) {
                for (Object member : objects.subList(1, objects.size())) {
                    swap(state);
                    operation.invoke(
                            objects.get(0),
                            Arrays.copyOf(
                                    new Object[] {member, Thread.currentThread()}, operation.getParameterCount()));
                    if (seen.add(swap(null))) {
                        open.add(swap(null));
                        dropWalksThatFail();
                    }
                }
            }
            if (walks.isEmpty()) {
                throw new Inconclusive("a walk along the links of the worker set can miss a worker, or never end");
            }
        }
    }

    /** Gives the links and threads, and then replaces them unless {@code next} is null. */
    private List<@Nullable Object> swap(@Nullable List<@Nullable Object> next) throws IllegalAccessException {
        List<@Nullable Object> state = new ArrayList<>();
        for (Object object : objects) {
            for (Field field : fields) {
                if (field.getDeclaringClass().isInstance(object)) {
                    state.add(field.get(object));
                    if (next != null) {
                        field.set(object, next.get(state.size() - 1));
                    }
                }
            }
        }
        return state;
    }

    private void dropWalksThatFail() throws IllegalAccessException {
        Field thread = fields.stream()
                .filter(field -> field.getType() == Thread.class)
                .findAny()
                .orElseThrow();
        for (List<Field> walk : List.copyOf(walks)) {
            Set<Object> unmet = new HashSet<>(objects.subList(1, objects.size()));
            Object at = walk.get(0).get(objects.get(0));
            while (at != null && unmet.remove(at)) {
                at = walk.get(1).get(at);
            }
            boolean fails = at != null;
            for (Object missed : unmet) {
                fails |= thread.get(missed) != null;
            }
            if (fails) {
                walks.remove(walk);
            }
        }
    }
}
