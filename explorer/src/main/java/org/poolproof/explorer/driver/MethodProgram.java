package org.poolproof.explorer.driver;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.poolproof.explorer.guest.Vm;

/** Calls the methods of an {@link Entry} on the main thread. */
public final class MethodProgram extends OrdinaryProgram {
    @Override
    void run() throws ReflectiveOperationException {
        Entry entry = Vm.given(Entry.class);
        List<Object> instances = new ArrayList<>();
        for (String name : entry.methods()) {
            int hash = name.indexOf('#');
            Method method = Class.forName(name.substring(0, hash), false, ClassLoader.getSystemClassLoader())
                    .getDeclaredMethod(name.substring(hash + 1));
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                if (instances.isEmpty()) {
                    instantiate(Class.forName(entry.owner()), instances);
                }
                for (Object instance : instances) {
                    receiver = method.getDeclaringClass().isInstance(instance) ? instance : receiver;
                }
            }
            method.invoke(receiver);
        }
    }

    /** Makes an instance, after one of each class that it is an inner class of. */
    private static Object instantiate(Class<?> type, List<Object> instances) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        Object instance = outer == null
                ? type.getDeclaredConstructor().newInstance()
                : type.getDeclaredConstructor(outer).newInstance(instantiate(outer, instances));
        instances.add(instance);
        return instance;
    }
}
