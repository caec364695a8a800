package org.poolproof.explorer.code;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A field of an interpreted class.
 *
 * @param index its position among the fields of an instance, or among the static fields of {@code owner}
 * @param constant the value of a static constant
 */
public record GuestField(
        GuestClass owner,
        String name,
        String descriptor,
        int access,
        int index,
        @Nullable Object constant) {
    public boolean isStatic() {
        return (access & Opcodes.ACC_STATIC) != 0;
    }

    public boolean isFinal() {
        return (access & Opcodes.ACC_FINAL) != 0;
    }

    public boolean isVolatile() {
        return (access & Opcodes.ACC_VOLATILE) != 0;
    }
}
