package org.poolproof.checker.explore.model;

import org.jspecify.annotations.Nullable;

/** {@code WeakReference}, in a world whose collector never runs. */
class WeakReferenceModel<T> {
    private volatile @Nullable T referent;

    public WeakReferenceModel(@Nullable T referent) {
        this.referent = referent;
    }

    public @Nullable T get() {
        return referent;
    }

    public void clear() {
        referent = null;
    }
}
