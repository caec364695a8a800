package org.poolproof.explorer.jdk;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Finds the members behind method handles, by reflection. */
final class LookupPatch {
    private LookupPatch() {}

    public static Class<?> findClass(Object lookup, String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }

    public static MethodHandle findStatic(Object lookup, Class<?> owner, String name, MethodType type)
            throws ReflectiveOperationException {
        return find(owner, name, type, true);
    }

    public static MethodHandle findVirtual(Object lookup, Class<?> owner, String name, MethodType type)
            throws ReflectiveOperationException {
        return MethodHandlePatch.asType(find(owner, name, type, false), type.insertParameterTypes(0, owner));
    }

    public static MethodHandle findConstructor(Object lookup, Class<?> owner, MethodType type)
            throws ReflectiveOperationException {
        return unreflectConstructor(lookup, owner.getDeclaredConstructor(type.parameterArray()));
    }

    public static MethodHandle findGetter(Object lookup, Class<?> owner, String name, Class<?> type)
            throws ReflectiveOperationException {
        return unreflectGetter(lookup, owner.getDeclaredField(name));
    }

    public static MethodHandle findStaticGetter(Object lookup, Class<?> owner, String name, Class<?> type)
            throws ReflectiveOperationException {
        return findGetter(lookup, owner, name, type);
    }

    public static MethodHandle unreflect(Object lookup, Method method) {
        return handle(method, method.getReturnType(), !Modifier.isStatic(method.getModifiers()));
    }

    public static MethodHandle unreflectConstructor(Object lookup, Constructor<?> constructor) {
        return handle(constructor, constructor.getDeclaringClass(), false);
    }

    public static MethodHandle unreflectGetter(Object lookup, Field field) {
        MethodType type = MethodType.methodType(field.getType());
        return Modifier.isStatic(field.getModifiers())
                ? MethodHandlePatch.handle(type, arguments -> Jvm.get(field, null))
                : MethodHandlePatch.handle(
                        type.appendParameterTypes(field.getDeclaringClass()),
                        arguments -> Jvm.get(field, arguments[0]));
    }

    private static MethodHandle find(Class<?> owner, String name, MethodType type, boolean isStatic)
            throws ReflectiveOperationException {
        Method method;
        try {
            method = owner.getDeclaredMethod(name, type.parameterArray());
        } catch (NoSuchMethodException inherited) {
            method = owner.getMethod(name, type.parameterArray());
        }
        if (method.getReturnType() != type.returnType()) {
            throw new NoSuchMethodException(name);
        }
        boolean closed = Jvm.isOfTheJdk(owner) && !Jvm.mayAccess(method.getDeclaringClass(), method.getModifiers());
        if (closed || Modifier.isStatic(method.getModifiers()) != isStatic) {
            throw new IllegalAccessException(name);
        }
        return handle(method, type.returnType(), !isStatic);
    }

    private static MethodHandle handle(Executable target, Class<?> result, boolean hasReceiver) {
        MethodType type = MethodType.methodType(result, target.getParameterTypes());
        return hasReceiver
                ? MethodHandlePatch.handle(
                        type.insertParameterTypes(0, target.getDeclaringClass()),
                        arguments ->
                                Jvm.invoke(target, arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length)))
                : MethodHandlePatch.handle(type, arguments -> Jvm.invoke(target, null, arguments));
    }
}
