package org.poolproof.checker.explore.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Vm;

/** The sealed arrays in which the models keep their elements and their waiters. */
final class Items {
    private Items() {}

    static Object[] none() {
        return Vm.sealed(new Object[0]);
    }

    static Object[] with(Object[] items, @Nullable Object item) {
        return with(items, items.length, item);
    }

    static Object[] with(Object[] items, int index, @Nullable Object item) {
        Object[] more = new Object[items.length + 1];
        for (int i = 0; i < items.length; i++) {
            more[i < index ? i : i + 1] = items[i];
        }
        more[index] = item;
        return Vm.sealed(more);
    }

    static Object[] without(Object[] items, int index) {
        Object[] fewer = new Object[items.length - 1];
        for (int i = 0; i < fewer.length; i++) {
            fewer[i] = items[i < index ? i : i + 1];
        }
        return Vm.sealed(fewer);
    }

    /** The position of the first element that equals {@code item}, or -1. */
    static int indexOf(Object[] items, @Nullable Object item) {
        for (int i = 0; i < items.length; i++) {
            if (Objects.equals(item, items[i])) {
                return i;
            }
        }
        return -1;
    }

    /** The position of this very object, or -1. */
    static int identityIndexOf(Object[] items, Object item) {
        for (int i = 0; i < items.length; i++) {
            if (items[i] == item) {
                return i;
            }
        }
        return -1;
    }
}
