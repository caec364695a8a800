package org.poolproof.stress.run;

import java.time.Duration;
import java.util.List;
import org.poolproof.stress.gate.Judgement;
import org.poolproof.stress.gate.RaceInfo;

/**
 * How one race went.
 *
 * @param jits the configuration of each JVM that it ran in
 */
public record Report(RaceInfo race, Judgement judgement, Duration took, List<Jit> jits) {}
