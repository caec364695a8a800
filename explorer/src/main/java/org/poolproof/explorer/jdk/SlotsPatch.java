package org.poolproof.explorer.jdk;

/** Accesses to several slots, one at a time, since other threads may write them. */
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

    /** Several elements as one number, whose descriptor is {@code sort}. */
    static int getInt(byte[] bytes, int index, int sort, boolean bigEndian) {
        int number = (int) getLong(bytes, index, sort, bigEndian);
        return sort == 'S' ? (short) number : number;
    }

    static long getLong(byte[] bytes, int index, int sort, boolean bigEndian) {
        int size = sizeOf(bytes, index, sort);
        long number = 0;
        for (int i = 0; i < size; i++) {
            number |= (bytes[index + i] & 0xFFL) << (Byte.SIZE * (bigEndian ? size - 1 - i : i));
        }
        return number;
    }

    static void put(byte[] bytes, int index, int sort, boolean bigEndian, long number) {
        int size = sizeOf(bytes, index, sort);
        for (int i = 0; i < size; i++) {
            bytes[index + i] = (byte) (number >> (Byte.SIZE * (bigEndian ? size - 1 - i : i)));
        }
    }

    private static int sizeOf(byte[] bytes, int index, int sort) {
        int size = sort == 'J' ? Long.BYTES : sort == 'I' ? Integer.BYTES : Short.BYTES;
        if (index < 0 || index > bytes.length - size) {
            throw new ArrayIndexOutOfBoundsException(index);
        }
        return size;
    }
}
