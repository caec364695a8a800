package org.poolproof.checker.explore;

import java.util.List;
import org.poolproof.checker.result.Check;
import org.poolproof.checker.result.Layer;
import org.poolproof.checker.run.Engine;
import org.poolproof.checker.run.Results;
import org.poolproof.checker.run.RunOptions;

/** The {@code explore} layer. */
public final class ExploreEngine implements Engine {
    private final ExploreOptions explore;

    public ExploreEngine(ExploreOptions explore) {
        this.explore = explore;
    }

    @Override
    public void run(RunOptions options, Results results) {
        results.add(Check.of(Layer.EXPLORE, explore.pool().label(), List.of(), List.of("explore"))
                .inconclusive("this build has no interpreter"));
    }
}
