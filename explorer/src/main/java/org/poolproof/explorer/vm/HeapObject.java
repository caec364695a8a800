package org.poolproof.explorer.vm;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.value.Values;

/** An object, an array, or the static fields of a class. Its content is reached through {@link Memory}. */
public final class HeapObject {
    /** The slot that says whether the monitor is taken. Who took it is part of that thread's state. */
    static final int LOCK = 0;

    /** The slot of the one thread that may touch the fields which are assumed to have an owner. */
    static final int OWNER = 1;

    /** The slot of the identity hash code, which is 0 until it is asked for. */
    static final int HASH = 2;

    /** The slot of the threads in {@code wait}; or, among static fields, of how far the class is initialised. */
    public static final int WAITERS = 3;

    /** The slot of the first field or element. */
    public static final int FIRST = 4;

    enum Place {
        /** Reached from the program or a static field along fields that never change: the same in every state. */
        PINNED,
        /** A node of the state's graph, known only by how it is reached. */
        SHARED,
        /** Never yet stored where another thread could find it: a part of its thread's state. */
        CONFINED
    }

    Place place;

    /** Null for a shared object that this step has not yet looked into, as is {@link #slots}. */
    @Nullable
    GuestClass type;

    Object @Nullable [] slots;
    boolean holdsStatics;

    /** Whether the JDK made it for itself, as it might have before the program began. */
    boolean ofTheJdk;

    /** For a pinned object, its rank by age. For a shared one, its binding, or {@code ~n} if new in this step. */
    int number;

    /** For a pinned object that changes, its binding in every step; otherwise -1. */
    int root = -1;

    boolean changed;

    /** What is assumed of its slots while it is pinned; null until a step has touched one. */
    Location @Nullable [] locations;

    /** What a constant string, a class or a handle stands for. */
    @Nullable
    Object payload;

    private @Nullable String label;

    HeapObject(Place place, int number) {
        this.place = place;
        this.number = number;
    }

    static Object[] emptySlots(int length, Object zero) {
        Object[] slots = new Object[FIRST + length];
        Arrays.fill(slots, zero);
        slots[LOCK] = 0;
        slots[OWNER] = Values.NULL;
        slots[HASH] = 0;
        slots[WAITERS] = Values.NULL;
        return slots;
    }

    static Object[] emptySlots(List<GuestField> fields) {
        Object[] slots = emptySlots(fields.size(), Values.NULL);
        for (GuestField field : fields) {
            slots[slotOf(field)] = Values.zero(field.descriptor().charAt(0));
        }
        return slots;
    }

    public static int slotOf(GuestField field) {
        return FIRST + field.index();
    }

    public @Nullable Object payload() {
        return payload;
    }

    public boolean holdsStatics() {
        return holdsStatics;
    }

    public boolean isConfined() {
        return place == Place.CONFINED;
    }

    /** Whether it is the same Java object in every step. */
    public boolean isPinned() {
        return place == Place.PINNED;
    }

    /** The name that a trace has given to a shared object. */
    public @Nullable String label() {
        return label;
    }

    public void label(@Nullable String name) {
        label = name;
    }

    GuestClass loadedType() {
        return Objects.requireNonNull(type);
    }

    Object[] loadedSlots() {
        return Objects.requireNonNull(slots);
    }
}
