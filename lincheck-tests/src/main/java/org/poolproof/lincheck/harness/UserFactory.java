package org.poolproof.lincheck.harness;

import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.meter.Agent;

/**
 * Calls a user's static method by a plain call. Lincheck ignores whatever runs inside a method handle, and from JDK 18
 * reflection is one: it would neither instrument the pool nor follow the threads that the method starts.
 */
public final class UserFactory {
    /** Is public because the class that implements it is made in the user's package. */
    public interface Sized {
        Object create(int core, int max, int queue) throws Exception;
    }

    private final PoolSpec pool;
    private @Nullable Sized linked;

    UserFactory(PoolSpec pool) {
        this.pool = pool;
    }

    /** Finds the method on the first call. Lincheck does not follow this one. */
    Sized link() throws Exception {
        if (linked == null) {
            Method method = pool.loadFactory();
            Agent.instrument(method.getDeclaringClass());
            if (method.getParameterCount() == 0) {
                Callable<?> plain = implement(Callable.class, "call", method);
                linked = (core, max, queue) -> plain.call();
            } else {
                linked = implement(Sized.class, "create", method);
            }
        }
        return linked;
    }

    private static <T> T implement(Class<T> face, String name, Method method) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(method.getDeclaringClass(), MethodHandles.lookup());
        MethodType type = MethodType.methodType(Object.class, method.getParameterTypes());
        CallSite site = LambdaMetafactory.metafactory(
                lookup, name, MethodType.methodType(face), type, lookup.unreflect(method), type);
        return face.cast(MethodHandleProxies.asInterfaceInstance(Supplier.class, site.getTarget())
                .get());
    }
}
