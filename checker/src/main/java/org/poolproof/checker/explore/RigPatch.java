package org.poolproof.checker.explore;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.poolproof.explorer.guest.Blocking;
import org.poolproof.explorer.guest.Replaces;
import org.poolproof.explorer.guest.Vm;

/** Takes the place of what our jcstress races do only to make real threads meet, or to tell a hang from a slow machine. */
final class RigPatch {
    private RigPatch() {}

    @Replaces("<clinit>")
    public static void initialise() {}

    @Replaces("<init>")
    public static void construct(Object line, int threads) {}

    public static void meet(Object line) {}

    public static void noteProgress() {}

    /** A condition that never comes true is a deadlock. */
    @Blocking
    public static void await(BooleanSupplier condition, Supplier<String> ifNever, Consumer<String> verdict) {
        Vm.await(condition.getAsBoolean());
    }
}
