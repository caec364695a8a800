package org.poolproof.explorer.vm;

import java.util.Arrays;

/** An object or a thread: its shape, and the shared objects that it refers to. {@code ~n} is a step's nth new object. */
public final class Part {
    /** The object that this describes; unused for a thread. */
    public final int binding;

    public final int shape;
    public final int[] references;

    public Part(int binding, int shape, int[] references) {
        this.binding = binding;
        this.shape = shape;
        this.references = references;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Part part
                && binding == part.binding
                && shape == part.shape
                && Arrays.equals(references, part.references);
    }

    @Override
    public int hashCode() {
        return 31 * shape + Arrays.hashCode(references);
    }
}
