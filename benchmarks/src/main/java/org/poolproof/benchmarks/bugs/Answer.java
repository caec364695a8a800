package org.poolproof.benchmarks.bugs;

/** What a tool made of one program. */
enum Answer {
    /** It reported a wrong run. */
    REFUTED("found", "FALSE ALARM"),
    /** It ended by itself and reported none. */
    PASSED("missed", "passes"),
    /** It had reported nothing when its time was up. */
    OUT_OF_TIME("missed, stopped", "no alarm, stopped"),
    /** It said that it cannot tell. */
    INCONCLUSIVE("inconclusive", "inconclusive"),
    /** Its JVM ended without an answer, or it could not instrument the program. */
    CRASHED("CRASHED", "CRASHED");

    private final String ofBug;
    private final String ofTwin;

    Answer(String ofBug, String ofTwin) {
        this.ofBug = ofBug;
        this.ofTwin = ofTwin;
    }

    String word(boolean fixed) {
        return fixed ? ofTwin : ofBug;
    }
}
