package org.poolproof.stress.rig;

/** What a task throws on purpose. It has no stack trace, which would take longer to fill in than the race lasts. */
public final class PlantedFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PlantedFailure() {
        super("thrown by a task, as part of the race", null, false, false);
    }
}
