package org.poolproof.lincheck;

import java.util.function.BooleanSupplier;

/** A condition that a script makes true. */
final class Flag implements BooleanSupplier {
    private boolean set;

    /** Those who wait wake at the next {@link Waiting#changed}, which every wait of the director begins with. */
    void set() {
        set = true;
    }

    @Override
    public boolean getAsBoolean() {
        return set;
    }
}
