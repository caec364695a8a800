package org.poolproof.checks.run;

/** Wrong usage. The command prints the message as one line and exits with status 2. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}
