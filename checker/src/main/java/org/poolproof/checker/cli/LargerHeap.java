package org.poolproof.checker.cli;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.poolproof.checker.report.Status;
import org.poolproof.checks.child.ChildJvm;

/**
 * Gives the explorer its heap under a plain {@code java -jar}. A JVM takes a quarter of the machine's memory by
 * default, and a jar cannot ask for more.
 */
final class LargerHeap {
    private static final long GIGABYTE = 1L << 30;

    /** Is added to the status of the larger JVM, since one that cannot start exits with 1, as a violation does. */
    private static final int STARTED = 100;

    private LargerHeap() {}

    /** Where the larger JVM starts. */
    public static void main(String[] args) {
        System.exit(STARTED + Main.runOnConsole(List.of(args)));
    }

    /** Whether nobody chose this JVM's heap, and the machine could spare a much larger one. */
    static boolean isNeedlesslySmall() {
        return Runtime.getRuntime().maxMemory() < 3 * GIGABYTE
                && jvmOptions().stream().noneMatch(LargerHeap::forbidsRestart)
                && ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean machine
                && machine.getTotalMemorySize() >= 6 * GIGABYTE;
    }

    /** Runs the command in a JVM that has 4 GB, and returns its exit status. */
    static int runWithMore(List<String> arguments) throws InterruptedException {
        List<String> options = new ArrayList<>(jvmOptions());
        options.addAll(List.of("-Xmx4g", "--enable-native-access=ALL-UNNAMED"));
        String trouble;
        try {
            int status = ChildJvm.handOver(LargerHeap.class.getName(), options, arguments);
            if (status >= STARTED && status <= STARTED + Status.INCONCLUSIVE.exitStatus()) {
                return status - STARTED;
            }
            trouble = "ended with status " + status;
        } catch (IOException e) {
            trouble = "cannot start: " + e.getMessage();
        }
        System.err.println("poolproof: the JVM with a larger heap " + trouble + "; give java an -Xmx to do without it");
        return Status.INCONCLUSIVE.exitStatus();
    }

    private static boolean forbidsRestart(String option) {
        return option.matches("-(Xmx|XX:MaxHeapSize|XX:MaxRAMPercentage|agentlib).*");
    }

    private static List<String> jvmOptions() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }
}
