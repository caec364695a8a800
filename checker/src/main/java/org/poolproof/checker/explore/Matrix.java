package org.poolproof.checker.explore;

import java.util.List;
import org.poolproof.checker.explore.driver.Scenario;

/** The scenarios of one pool. */
interface Matrix {
    ScenarioCheck single(Scenario scenario);

    /** What runs when no scenario is given. */
    List<ScenarioCheck> quick();

    /** What a budget is spent on after that. */
    List<ScenarioCheck> deeper();

    /** A sentence on the reach of {@link #quick}. */
    String describeQuick();
}
