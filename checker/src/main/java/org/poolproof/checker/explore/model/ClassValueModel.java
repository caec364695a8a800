package org.poolproof.checker.explore.model;

import org.poolproof.checker.explore.guest.Vm;

/** {@code ClassValue}, for values that have no identity, so that computing one afresh is as good as keeping it. */
abstract class ClassValueModel<T> {
    protected ClassValueModel() {}

    protected abstract T computeValue(Class<?> type);

    public T get(Class<?> type) {
        T value = computeValue(type);
        if (!(value instanceof Boolean)) {
            throw Vm.unsupported("a ClassValue of anything but a Boolean");
        }
        return value;
    }
}
