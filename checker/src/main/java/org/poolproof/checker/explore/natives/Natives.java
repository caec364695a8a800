package org.poolproof.checker.explore.natives;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.vm.Native;

/** All natives. The first table that knows a method supplies it. */
public final class Natives {
    private static final List<Native.Table> TABLES = List.of(
            Primitives::find,
            Inspection::find,
            Texts::find,
            Silent::find,
            Reflection::find,
            Numbers::find,
            TimeUnits::find,
            VarHandles::find,
            UnsafeAccess::find);

    private Natives() {}

    /** A native for a class's {@code <clinit>} means that the initialiser is skipped and its fields are unknown. */
    public static @Nullable Native find(GuestMethod method) {
        for (Native.Table table : TABLES) {
            Native found = table.find(method);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
