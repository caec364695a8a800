package org.poolproof.checker.explore.model;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code ThreadLocal}. */
class ThreadLocalModel<T extends @Nullable Object> {
    public ThreadLocalModel() {}

    public static <S> ThreadLocalModel<S> withInitial(Supplier<? extends S> supplier) {
        return new ThreadLocalModel<>() {
            @Override
            protected S initialValue() {
                return supplier.get();
            }
        };
    }

    protected @Nullable T initialValue() {
        return null;
    }

    @SuppressWarnings("unchecked") // Only set stores a value behind this key.
    public @Nullable T get() {
        Object[] locals = locals();
        int key = keyIn(locals);
        if (key >= 0) {
            return (T) locals[key + 1];
        }
        T initial = initialValue();
        store(initial);
        return initial;
    }

    public void set(@Nullable T value) {
        store(value);
    }

    public void remove() {
        ThreadModel.currentThread().locals = others();
    }

    private void store(@Nullable T value) {
        ThreadModel.currentThread().locals = Items.with(Items.with(others(), this), value);
    }

    private Object[] others() {
        Object[] locals = locals();
        int key = keyIn(locals);
        return key < 0 ? locals : Items.without(Items.without(locals, key), key);
    }

    private int keyIn(Object[] locals) {
        for (int i = 0; i < locals.length; i += 2) {
            if (locals[i] == this) {
                return i;
            }
        }
        return -1;
    }

    private static Object[] locals() {
        Object[] locals = ThreadModel.currentThread().locals;
        return locals == null ? Items.none() : locals;
    }
}
