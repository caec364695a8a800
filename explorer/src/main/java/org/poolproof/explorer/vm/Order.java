package org.poolproof.explorer.vm;

import java.util.Locale;

/** How an access is ordered with others, in the terms of {@code VarHandle}. */
public enum Order {
    PLAIN,
    OPAQUE,
    ACQUIRE,
    RELEASE,
    VOLATILE;

    boolean acquires() {
        return this == ACQUIRE || this == VOLATILE;
    }

    boolean releases() {
        return this == RELEASE || this == VOLATILE;
    }

    /** The order that the name of a method of {@code VarHandle} or {@code Unsafe} gives. */
    public static Order of(String method) {
        for (Order order : values()) {
            if (method.toUpperCase(Locale.ROOT).endsWith(order.name())) {
                return order;
            }
        }
        return method.contains("And") ? VOLATILE : PLAIN;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
