package org.poolproof.checker.explore.vm;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestField;

/** An object, an array, or the static fields of a class. Its content is reached through {@link Memory}. */
public final class HeapObject {
    /** The slot that says whether the monitor is taken. Who took it is part of that thread's state. */
    static final int LOCK = 0;

    /** The slot of the one thread that may touch the fields which are assumed to have an owner. */
    static final int OWNER = 1;

    /** The slot of the first field or element. */
    public static final int FIRST = 2;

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

    /** For a pinned object, its rank by age. For a shared one, its binding, or {@code ~n} if new in this step. */
    int number;

    /** For a pinned object that changes, its binding in every step; otherwise -1. */
    int root = -1;

    boolean changed;

    /** What a string, a class or a handle stands for. */
    @Nullable
    Object payload;

    /** The name in a trace. */
    @Nullable
    String label;

    HeapObject(Place place, int number) {
        this.place = place;
        this.number = number;
    }

    static Object[] emptySlots(int length, Object zero) {
        Object[] slots = new Object[FIRST + length];
        Arrays.fill(slots, zero);
        slots[LOCK] = 0;
        slots[OWNER] = Values.NULL;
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

    GuestClass loadedType() {
        return Objects.requireNonNull(type);
    }

    Object[] loadedSlots() {
        return Objects.requireNonNull(slots);
    }
}
