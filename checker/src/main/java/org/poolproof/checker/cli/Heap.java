package org.poolproof.checker.cli;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.poolproof.checker.child.ChildJvm;

/**
 * Gives the explorer its heap under a plain {@code java -jar}. A JVM takes a quarter of the machine's memory by
 * default, and a jar cannot ask for more.
 */
final class Heap {
    private static final long GIGABYTE = 1L << 30;

    private Heap() {}

    /** Whether nobody chose this JVM's heap, and the machine could spare a much larger one. */
    static boolean isNeedlesslySmall() {
        return Runtime.getRuntime().maxMemory() < 3 * GIGABYTE
                && jvmOptions().stream().noneMatch(Heap::forbidsRestart)
                && ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean machine
                && machine.getTotalMemorySize() >= 6 * GIGABYTE;
    }

    /** Runs the command in a JVM that has 4 GB, and returns its exit status. */
    static int runWithMore(List<String> arguments) throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(jvmOptions());
        options.addAll(List.of("-Xmx4g", "--enable-native-access=ALL-UNNAMED"));
        return ChildJvm.handOver(Main.class.getName(), options, arguments);
    }

    private static boolean forbidsRestart(String option) {
        return option.matches("-(Xmx|XX:MaxHeapSize|XX:MaxRAMPercentage|agentlib).*");
    }

    private static List<String> jvmOptions() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }
}
