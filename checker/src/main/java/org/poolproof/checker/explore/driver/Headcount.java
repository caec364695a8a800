package org.poolproof.checker.explore.driver;

/** Counts that only a conjecture needs. Without one they are not kept, since they would tell states apart. */
final class Headcount {
    int liveWorkers;
    int running;
    int ran;
    int rejected;
    int handedBack;
}
