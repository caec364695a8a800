package org.poolproof.explorer.guest;

import org.jspecify.annotations.Nullable;

/** The sealed arrays in which the models keep their elements and their waiters. */
public final class Items {
    private Items() {}

    public static Object[] none() {
        return Vm.sealed(new Object[0]);
    }

    public static Object[] with(Object[] items, @Nullable Object item) {
        return with(items, items.length, item);
    }

    public static Object[] with(Object[] items, int index, @Nullable Object item) {
        Object[] more = new Object[items.length + 1];
        for (int i = 0; i < items.length; i++) {
            more[i < index ? i : i + 1] = items[i];
        }
        more[index] = item;
        return Vm.sealed(more);
    }

    public static Object[] without(Object[] items, int index) {
        Object[] fewer = new Object[items.length - 1];
        for (int i = 0; i < fewer.length; i++) {
            fewer[i] = items[i < index ? i : i + 1];
        }
        return Vm.sealed(fewer);
    }

    /** The position of this very object, or -1. */
    public static int indexOf(Object[] items, @Nullable Object item) {
        for (int i = 0; i < items.length; i++) {
            if (items[i] == item) {
                return i;
            }
        }
        return -1;
    }
}
