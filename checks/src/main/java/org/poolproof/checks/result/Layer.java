package org.poolproof.checks.result;

/** The four layers of evidence, strongest first. */
public enum Layer implements Labelled {
    PROVE(Verdict.PROVED, 15),
    EXPLORE(Verdict.EXHAUSTED, 40),
    LINCHECK(Verdict.SAMPLED, 45),
    STRESS(Verdict.SAMPLED, 65);

    private final Verdict pass;
    private final int quickSeconds;

    Layer(Verdict pass, int quickSeconds) {
        this.pass = pass;
        this.quickSeconds = quickSeconds;
    }

    /** What a pass of this layer is called. */
    public Verdict pass() {
        return pass;
    }

    /** About how long the quick run takes on 2 cores. A budget is split in these proportions. */
    public int quickSeconds() {
        return quickSeconds;
    }
}
