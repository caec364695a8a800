package org.poolproof.prover.word;

import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** What a real call is given where the solver has only said "some object". */
enum StandIn {
    QUIET(""),
    THROWING(", and with arguments that throw when they are called"),
    NULL("");

    final String remark;

    StandIn(String remark) {
        this.remark = remark;
    }

    @Nullable
    Object of(Class<?> type, ClassLoader loader) {
        if (this == NULL) {
            return null;
        }
        if (type.isInterface() && !type.isSealed()) {
            return Proxy.newProxyInstance(loader, new Class<?>[] {type}, (proxy, method, given) -> {
                if (this == THROWING) {
                    throw new IllegalStateException();
                }
                return method.getReturnType() == void.class
                        ? null
                        : Array.get(Array.newInstance(method.getReturnType(), 1), 0);
            });
        }
        return type.isArray() ? Array.newInstance(type.componentType(), 1) : type.isInstance("") ? "" : null;
    }
}
