package org.poolproof.explorer.vm;

import org.poolproof.explorer.code.Signal;

/** An assumption behind a reduction has proved false, so that every state found so far is void. */
public final class Restart extends Signal {
    /** What else is void. */
    public enum Scope {
        /** Only where steps end has changed, so a state that was reached is still one. */
        STEPS,
        STATES,
        /** The set-up must run again, on a new {@link Machine} with the same {@link Lessons}. */
        MACHINE
    }

    private final Scope scope;
    private final transient Runnable lesson;

    Restart(Scope scope, Runnable lesson) {
        this.scope = scope;
        this.lesson = lesson;
    }

    static Restart ofSteps(Runnable lesson) {
        return new Restart(Scope.STEPS, lesson);
    }

    static Restart ofStates(Runnable lesson) {
        return new Restart(Scope.STATES, lesson);
    }

    static Restart ofMachine(Runnable lesson) {
        return new Restart(Scope.MACHINE, lesson);
    }

    public Scope scope() {
        return scope;
    }

    /** Withdraws the assumption. Each lesson weakens one for good, so restarts come to an end. */
    public void learn() {
        lesson.run();
    }
}
