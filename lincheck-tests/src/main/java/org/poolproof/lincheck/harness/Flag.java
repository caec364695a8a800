package org.poolproof.lincheck.harness;

import java.util.function.BooleanSupplier;

/** A condition that a script makes true. */
public final class Flag implements BooleanSupplier {
    private boolean set;

    /** Those who wait wake at the next {@link Waiting#changed}, which every wait of the director begins with. */
    public void set() {
        set = true;
    }

    @Override
    public boolean getAsBoolean() {
        return set;
    }
}
