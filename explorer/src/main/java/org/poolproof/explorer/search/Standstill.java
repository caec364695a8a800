package org.poolproof.explorer.search;

import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.Effect;

/** Sums up whether some next steps leave their threads free to rest. */
final class Standstill {
    boolean mustMove;
    boolean mayMove;
    boolean timersPending;

    /** Where a wait is taken to be sure to expire. */
    @Nullable
    String reliedOn;

    void clear() {
        mustMove = false;
        mayMove = false;
        timersPending = false;
        reliedOn = null;
    }

    void add(Effect effect) {
        mustMove |= compels(effect);
        mayMove = true;
        reliedOn = effect.optional || effect.reliedOn == null ? reliedOn : effect.reliedOn;
        timersPending |= effect.timeOut;
    }

    /** Whether a thread with these next steps has to move. */
    static boolean compels(Effect[] effects) {
        for (Effect effect : effects) {
            if (compels(effect)) {
                return true;
            }
        }
        return false;
    }

    private static boolean compels(Effect effect) {
        return !effect.optional && effect.reliedOn == null;
    }
}
