package org.poolproof.stress.run;

import java.time.Duration;
import java.util.List;

/** Starts the JVMs in which jcstress runs. Their class path decides which classes are tested. */
public interface Launcher {
    /** Runs a JVM until its main method returns or its time is up, and leaves no process behind. */
    Exit launch(Command command) throws InterruptedException;

    /**
     * One JVM to run.
     *
     * @param name names its log
     */
    record Command(String name, List<String> jvmOptions, String mainClass, List<String> arguments, Duration limit) {}

    /**
     * How a JVM ended.
     *
     * @param status its exit status, or -1 if it had to be ended
     * @param account the same in one line, for a person
     * @param lastLines the end of its output
     */
    record Exit(int status, String account, List<String> lastLines) {}
}
