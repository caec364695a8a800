package org.poolproof.lincheck;

import java.util.function.BooleanSupplier;

/** A condition that a script makes true. */
final class Gate implements BooleanSupplier {
    private boolean open;

    /** Those who wait wake at the next {@link Waits#changed}, which every wait of the director begins with. */
    void open() {
        open = true;
    }

    @Override
    public boolean getAsBoolean() {
        return open;
    }
}
