package org.poolproof.explorer.jdk;

/** Copies of objects that other threads write. */
final class SlotsPatch {
    private SlotsPatch() {}

    /** One slot at a time, since a real copy is not indivisible either. */
    static void copy(Object source, int from, Object target, int to, int length) {
        boolean backwards = source == target && from < to;
        for (int i = 0; i < length; i++) {
            int offset = backwards ? length - 1 - i : i;
            Jvm.setSlot(target, to + offset, Jvm.slot(source, from + offset));
        }
    }

    static Object fill(Object source, Object clone, int length) {
        copy(source, 0, clone, 0, length);
        return clone;
    }
}
