package org.poolproof.checker.explore.driver;

/** Counts for a conjecture, or to judge the statistics by. Otherwise they are not kept, since they would tell states apart. */
final class Headcount {
    int liveWorkers;
    int running;
    int ran;
    int rejected;
    int handedBack;
}
