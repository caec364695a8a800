package org.poolproof.checker.explore.driver;

import org.poolproof.checker.explore.guest.Program;
import org.poolproof.checker.explore.guest.Vm;

/** Makes a user's pool, runs none of its threads, and tells what it is like. */
public final class UserPoolSurvey extends Program {
    /** In the order of the components of {@code explore.Survey}; none if the method refuses its sizes. */
    private Object[] facts = {};

    @Override
    public void setUp() {
        UserPoolParts parts;
        try {
            parts = new UserPoolParts();
        } catch (IllegalArgumentException e) {
            return;
        }
        facts = new Object[] {
            parts.engines.length, parts.core(), parts.max(), parts.capacity(), parts.coreMayTimeOut(), parts.hasHook()
        };
    }

    @Override
    public int threadStarting(Thread thread) {
        return Vm.NEVER_RUNS;
    }

    @Override
    public void atRest(int[] marks, boolean timersPending) {}

    @Override
    public Object[] outcome() {
        return facts;
    }
}
