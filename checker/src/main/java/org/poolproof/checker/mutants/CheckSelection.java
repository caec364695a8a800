package org.poolproof.checker.mutants;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.ExploreEngine;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.lincheck.run.LincheckEngine;
import org.poolproof.prover.ProveEngine;
import org.poolproof.stress.run.StressEngine;

/**
 * Some checks of one layer.
 *
 * @param only selects from the layer's quick set, as {@code --only} does
 * @param scenario the explorer's one scenario, in the place of its matrix
 * @param limit keeps a fault that hangs these checks from hanging the run
 * @param maxStates of each scenario of the explorer's, which a fault can make endless
 */
record CheckSelection(
        Layer layer, List<String> only, @Nullable Scenario scenario, Duration limit, long maxStates) {
    /** Well above any scenario of the quick matrix. */
    private static final long MAX_STATES = 4_000_000;

    /** Far above any layer's quick set. */
    private static final Duration LAYER_LIMIT = Duration.ofMinutes(20);

    CheckSelection(Layer layer, List<String> only, @Nullable Scenario scenario) {
        this(layer, only, scenario, LAYER_LIMIT, MAX_STATES);
    }

    /** The layer's whole quick set. */
    static CheckSelection of(Layer layer) {
        return new CheckSelection(layer, List.of(), null);
    }

    static CheckSelection proofs() {
        return of(Layer.PROVE);
    }

    static CheckSelection explored(String... nameParts) {
        return new CheckSelection(Layer.EXPLORE, List.of(nameParts), null);
    }

    static CheckSelection explored(Scenario.Builder scenario) {
        return new CheckSelection(Layer.EXPLORE, List.of(), scenario.build());
    }

    static CheckSelection underLincheck(String namePart) {
        return new CheckSelection(Layer.LINCHECK, List.of(namePart), null);
    }

    static CheckSelection underStress(String namePart) {
        return new CheckSelection(Layer.STRESS, List.of(namePart), null);
    }

    /** Of these checks, the one called {@code name}, and any whose name contains it. */
    CheckSelection narrowedTo(String name) {
        return scenario == null ? new CheckSelection(layer, List.of(name), null, limit, maxStates) : this;
    }

    Engine engine() {
        return switch (layer) {
            case PROVE -> new ProveEngine();
            case EXPLORE -> new ExploreEngine(new ExploreOptions(scenario, PoolSpec.POOLPROOF, maxStates));
            case LINCHECK -> new LincheckEngine(PoolSpec.POOLPROOF);
            case STRESS -> new StressEngine(PoolSpec.POOLPROOF);
        };
    }
}
