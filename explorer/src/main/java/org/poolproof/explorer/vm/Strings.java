package org.poolproof.explorer.vm;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;

/** Carries text between this JVM and the JDK's own {@code String} under interpretation. */
public final class Strings {
    static final String STRING = "java/lang/String";

    /** The slots of the first two fields of a string: its bytes, and 1 if each character takes two. */
    public static final int VALUE = HeapObject.FIRST;

    private static final int CODER = VALUE + 1;
    private static final int BYTE = 0xFF;

    private Strings() {}

    /** A new string. */
    public static HeapObject make(Execution run, String text) {
        HeapObject string = run.heap().allocate(run.classes().named(STRING));
        fill(string, text, run.heap().allocateArray(run.classes().named("[B"), 0));
        return string;
    }

    /** A new string whose content is as unknown as {@code part}. */
    public static HeapObject unknown(Execution run, Object part) {
        HeapObject string = run.heap().allocate(run.classes().named(STRING));
        string.loadedSlots()[VALUE] = Values.opaque(part).derived(false);
        string.loadedSlots()[CODER] = string.loadedSlots()[VALUE];
        return string;
    }

    static void fill(HeapObject string, String text, HeapObject bytes) {
        int coder = 0;
        for (int i = 0; i < text.length(); i++) {
            coder |= text.charAt(i) > BYTE ? 1 : 0;
        }
        Object[] slots = HeapObject.emptySlots(text.length() << coder, 0);
        for (int i = 0; i < text.length() << coder; i++) {
            slots[HeapObject.FIRST + i] = (int) (byte) (text.charAt(i >> coder) >> (Byte.SIZE * (i & coder)));
        }
        bytes.slots = slots;
        string.loadedSlots()[VALUE] = bytes;
        string.loadedSlots()[CODER] = coder;
    }

    /** The content, which the code is about to decide something by. */
    public static String read(Execution run, HeapObject string) {
        // A string never changes, so a slot is accessed only if the state has yet to learn that it matters.
        return decode(run, string, (object, slot) -> {
            Object held = run.memory().peek(object, slot);
            return Values.isKnown(held) ? held : run.memory().read(object, slot);
        });
    }

    /** The content as far as the state holds it, for a trace; null if it does not. */
    public static @Nullable String peek(Execution run, HeapObject string) {
        try {
            return decode(run, string, (object, slot) -> run.memory().peek(object, slot));
        } catch (Restart | Unsupported unknown) {
            return null;
        }
    }

    private static String decode(Execution run, HeapObject string, BiFunction<HeapObject, Integer, Object> slots) {
        if (string.payload instanceof String text) {
            return text;
        }
        HeapObject bytes = (HeapObject) Values.known(slots.apply(string, VALUE));
        int coder = Values.asInt(slots.apply(string, CODER));
        char[] text = new char[run.heap().length(bytes) >> coder];
        for (int i = 0; i < text.length << coder; i++) {
            int part = Values.asInt(slots.apply(bytes, HeapObject.FIRST + i)) & BYTE;
            text[i >> coder] = (char) (text[i >> coder] | (part << (Byte.SIZE * (i & coder))));
        }
        return new String(text);
    }
}
