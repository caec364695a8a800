package org.poolproof.checker.explore.model;

import java.security.PrivilegedAction;

/** {@code AccessController}, without a security manager. */
final class AccessControllerModel {
    private AccessControllerModel() {}

    public static <T> T doPrivileged(PrivilegedAction<T> action) {
        return action.run();
    }
}
