package org.poolproof.checker.explore;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checks.run.ClassFiles;

/** The static fields that a user's method can get at, through the code outside the JDK that it calls or instantiates. */
final class StaticState {
    private static final int DEPTH = 6;

    private final ClassLoader loader;
    private final ClassFiles files;
    private final Set<MethodNode> visited = new HashSet<>();
    private final Map<Class<?>, List<MethodNode>> code = new HashMap<>();
    private final Set<Field> fields = new LinkedHashSet<>();

    StaticState(Method method, ClassFiles files) {
        loader = method.getDeclaringClass().getClassLoader();
        this.files = files;
        visit(Type.getInternalName(method.getDeclaringClass()), method.getName()::equals);
    }

    /** What each holds now, as a value that is equal to an earlier one unless something in it has changed. */
    Map<String, Object> snapshot() {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Field field : fields) {
            values.put(
                    field.getDeclaringClass().getName() + "." + field.getName(),
                    copy(read(field, null), DEPTH, Collections.newSetFromMap(new IdentityHashMap<>())));
        }
        return values;
    }

    private static Object copy(@Nullable Object value, int depth, Set<Object> seen) {
        if (value == null
                || value instanceof Number
                || value instanceof CharSequence
                || value instanceof Boolean
                || value instanceof Character) {
            return String.valueOf(value);
        }
        if (depth == 0 || value instanceof PoolState || !seen.add(value)) {
            return value.getClass();
        }
        List<@Nullable Object> parts = new ArrayList<>();
        if (value.getClass().isArray()) {
            IntStream.range(0, Array.getLength(value)).forEach(i -> parts.add(Array.get(value, i)));
        } else if (value instanceof Collection<?> collection) {
            parts.addAll(collection);
        } else if (value instanceof Map<?, ?> map) {
            parts.addAll(map.keySet());
            parts.addAll(map.values());
        } else if (value instanceof AtomicReference<?> reference) {
            parts.add(reference.get());
        } else if (value instanceof ThreadLocal<?> local) {
            parts.add(local.get());
        } else if (isOfTheJdk(value.getClass())) {
            // Its fields are closed to us, but the text of an atomic or a bit set shows them.
            return value.toString();
        }
        for (Class<?> type = value.getClass(); !type.isArray() && !isOfTheJdk(type); type = type.getSuperclass()) {
            Stream.of(type.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .forEach(field -> parts.add(read(field, value)));
        }
        parts.add(value instanceof Enum<?> constant ? constant.name() : "");
        return parts.stream().map(part -> copy(part, depth - 1, seen)).toList();
    }

    private static boolean isOfTheJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
    }

    private static @Nullable Object read(Field field, @Nullable Object holder) {
        try {
            return field.trySetAccessible() ? field.get(holder) : null;
        } catch (IllegalAccessException | LinkageError unusable) {
            // Nor can the method use it.
            return null;
        }
    }

    /** A class and those that it inherits from, outside the JDK; none if it is missing, and so can never run. */
    private List<Class<?>> lineage(String internalName) {
        List<Class<?>> types = new ArrayList<>();
        try {
            types.add(Class.forName(internalName.replace('/', '.'), false, loader));
        } catch (ClassNotFoundException | LinkageError missing) {
            return types;
        }
        for (int i = 0; i < types.size(); i++) {
            types.addAll(List.of(types.get(i).getInterfaces()));
            types.addAll(Stream.ofNullable(types.get(i).getSuperclass()).toList());
        }
        return types.stream()
                .filter(type -> !type.isArray() && !isOfTheJdk(type))
                .toList();
    }

    private void visit(String owner, Predicate<String> names) {
        for (Class<?> type : lineage(owner)) {
            for (MethodNode method : code.computeIfAbsent(type, this::methodsOf)) {
                if (names.test(method.name) && visited.add(method)) {
                    method.instructions.forEach(this::visit);
                }
            }
        }
    }

    private List<MethodNode> methodsOf(Class<?> type) {
        ClassNode node = new ClassNode();
        byte[] bytes = files.find(Type.getInternalName(type));
        if (bytes != null) {
            new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG);
        }
        return node.methods;
    }

    private void visit(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            visit(
                    call.owner,
                    name -> name.equals(call.name) || (call.name.equals("<init>") && !name.equals("<clinit>")));
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            for (Object argument : dynamic.bsmArgs) {
                if (argument instanceof Handle handle) {
                    visit(handle.getOwner(), handle.getName()::equals);
                }
            }
        } else if (instruction instanceof FieldInsnNode access && access.getOpcode() <= Opcodes.PUTSTATIC) {
            lineage(access.owner).stream()
                    .flatMap(type -> Stream.of(type.getDeclaredFields()))
                    .filter(field -> field.getName().equals(access.name) && Modifier.isStatic(field.getModifiers()))
                    .forEach(this::watch);
        }
    }

    /** The field may hold a lambda or an object of the user's that its class has made, whose code then runs too. */
    private void watch(Field field) {
        Object value = fields.add(field) ? read(field, null) : null;
        if (value != null && value.getClass().isHidden()) {
            visit(Type.getInternalName(value.getClass().getNestHost()), name -> name.startsWith("lambda$static$"));
        } else if (value != null) {
            visit(Type.getInternalName(value.getClass()), name -> !name.startsWith("<"));
        }
    }
}
