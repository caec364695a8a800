package org.poolproof.explorer.vm;

import org.jspecify.annotations.Nullable;

/**
 * The shared objects of a state, as one step meets them. They are numbered by <em>bindings</em>: first the roots, then
 * the objects that the thread refers to, then each further one as it is found. A step learns nothing else about a
 * state, so what it does in one state it does in every state that answers alike.
 */
public interface Surroundings {
    /** Looks into an object, and gives the bindings of those that it refers to. */
    Part open(int binding);

    /** Hears that the step looks at the value of this field, in an object that is no root. */
    default void looksAt(SharedField field) {}

    /** The name that a trace has given to the object so far. */
    @Nullable
    String label(int binding);
}
