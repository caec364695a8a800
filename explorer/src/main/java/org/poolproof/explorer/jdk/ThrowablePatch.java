package org.poolproof.explorer.jdk;

import java.io.PrintStream;
import java.io.PrintWriter;
import org.poolproof.explorer.guest.Vm;

/** There are no stack traces, so printing an exception only asks for its text. */
final class ThrowablePatch {
    private ThrowablePatch() {}

    public static void printStackTrace(Throwable failure, PrintStream out) {
        out.println(failure);
    }

    public static void printStackTrace(Throwable failure, PrintWriter out) {
        out.println(failure);
    }

    public static StackTraceElement[] getStackTrace(Throwable failure) {
        Vm.note("Stack traces were empty.");
        return new StackTraceElement[0];
    }
}
