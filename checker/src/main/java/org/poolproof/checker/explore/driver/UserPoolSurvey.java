package org.poolproof.checker.explore.driver;

import org.poolproof.explorer.guest.Ghost;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.guest.Vm;

/** Makes a user's pool, and ends the search at once with a sentence that tells what the pool is like. */
public final class UserPoolSurvey extends Program {
    /** The name that it fails by. */
    public static final String SURVEYED = "surveyed";

    /** In the order of the components of {@code explore.Survey}; nothing if the method refuses its sizes. */
    @Override
    public void setUp() throws Exception {
        UserPool given = Vm.given(UserPool.class);
        try {
            UserPoolParts parts = new UserPoolParts(given);
            tell(parts, UserPoolParts.word(given) != null);
        } catch (IllegalArgumentException e) {
            Vm.fail(SURVEYED, "");
        }
    }

    @Ghost
    private static void tell(UserPoolParts parts, boolean hasWord) {
        Vm.fail(
                SURVEYED,
                "%s %s %s %s %s %s %s ",
                parts.engines.length,
                parts.core(),
                parts.max(),
                parts.capacity(),
                parts.coreMayTimeOut(),
                parts.hasHook(),
                hasWord);
    }

    @Override
    public boolean waitMustEnd() {
        return true;
    }
}
