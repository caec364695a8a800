package org.poolproof.checker.cli;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Engine;

/**
 * One engine's turn in a run.
 *
 * @param layer null for {@code mutants}
 * @param engine called when its turn comes, so that an engine that cannot load spoils no other
 */
record Stage(@Nullable Layer layer, Supplier<Engine> engine) {
    String label() {
        return layer == null ? "mutants" : layer.label();
    }

    /** Its claim on a budget. */
    int weight() {
        return layer == null ? 1 : layer.quickSeconds();
    }
}
