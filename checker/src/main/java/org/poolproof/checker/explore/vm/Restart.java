package org.poolproof.checker.explore.vm;

/** An assumption behind a reduction has proved false, so that every state found so far is void. */
public final class Restart extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Runnable lesson;

    Restart(Runnable lesson) {
        super(null, null, false, false);
        this.lesson = lesson;
    }

    /** Withdraws the assumption. Each lesson weakens one for good, so restarts come to an end. */
    public void learn() {
        lesson.run();
    }
}
