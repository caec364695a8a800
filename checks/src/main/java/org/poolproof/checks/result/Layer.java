package org.poolproof.checks.result;

/** The four layers of evidence, strongest first. */
public enum Layer implements Labelled {
    PROVE(Verdict.PROVED),
    EXPLORE(Verdict.EXHAUSTED),
    LINCHECK(Verdict.SAMPLED),
    STRESS(Verdict.SAMPLED);

    private final Verdict pass;

    Layer(Verdict pass) {
        this.pass = pass;
    }

    /** What a pass of this layer is called. */
    public Verdict pass() {
        return pass;
    }

    /** About how long the quick run takes on 2 cores. A budget is split in these proportions. */
    public int quickSeconds() {
        return switch (this) {
            case PROVE -> 15;
            case EXPLORE -> 40;
            case LINCHECK -> 45;
            case STRESS -> 65;
        };
    }
}
