package org.poolproof.explorer.vm;

import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.Signal;

/**
 * One field, in the shared objects of exactly this class.
 *
 * @param ofItself whether the object is the {@code Thread} of the thread that is spoken of, or any other
 */
public record SharedField(GuestClass type, int slot, boolean ofItself) {
    /** A field has been looked at whose value the search had erased, so the states that it has found are void. */
    public static final class WasErased extends Signal {
        public final transient SharedField field;

        WasErased(SharedField field) {
            this.field = field;
        }
    }
}
