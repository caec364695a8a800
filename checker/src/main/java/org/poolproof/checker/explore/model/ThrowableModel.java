package org.poolproof.checker.explore.model;

import java.io.PrintStream;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.guest.Vm;

/** {@code Throwable}, with its cause but no message, stack trace or suppressed exceptions. */
class ThrowableModel {
    /** JDK 25's {@code Error} reads it as it is made. */
    static boolean jfrTracing;

    private @Nullable ThrowableModel cause;

    public ThrowableModel() {}

    public ThrowableModel(String message) {}

    public ThrowableModel(@Nullable ThrowableModel cause) {
        this.cause = cause;
    }

    public ThrowableModel(String message, @Nullable ThrowableModel cause) {
        this(cause);
    }

    protected ThrowableModel(String message, @Nullable ThrowableModel cause, boolean suppression, boolean trace) {
        this(cause);
    }

    public String getMessage() {
        return Vm.text();
    }

    public String getLocalizedMessage() {
        return Vm.text();
    }

    public @Nullable ThrowableModel getCause() {
        return cause;
    }

    public ThrowableModel initCause(@Nullable ThrowableModel cause) {
        this.cause = cause;
        return this;
    }

    public ThrowableModel fillInStackTrace() {
        return this;
    }

    public final void addSuppressed(ThrowableModel suppressed) {}

    public void printStackTrace() {}

    public void printStackTrace(PrintStream out) {}

    public void printStackTrace(PrintWriter out) {}

    public StackTraceElement[] getStackTrace() {
        return new StackTraceElement[0];
    }

    public void setStackTrace(StackTraceElement[] trace) {}
}
