package org.poolproof.stress.run;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.ForkedMain;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.ForkedTestConfig;
import org.openjdk.jcstress.infra.runners.SpinLoopStyle;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.link.BinaryLinkServer;
import org.openjdk.jcstress.link.ServerListener;
import org.openjdk.jcstress.os.AffinityMode;
import org.openjdk.jcstress.os.NodeType;
import org.openjdk.jcstress.os.SchedulingClass;
import org.openjdk.jcstress.vm.CompileMode;
import org.poolproof.checks.child.ChildExit;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.stress.rig.Rig;
import org.poolproof.stress.rig.Scope;
import org.poolproof.stress.rig.StartLine;
import org.poolproof.stress.rig.Watchdog;

/**
 * One run of one race in a JVM of its own, through jcstress's generated runner and its link to forked JVMs. We take the
 * place of jcstress's front end, which spends seconds on probing the machine and has one set of options for all tests.
 */
final class Fork implements ServerListener {
    private static final List<String> JVM_OPTIONS =
            List.of("-Xms128m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-RestrictContended");

    /** Runs jcstress's {@link ForkedMain} in a JVM, whose class path decides which classes are tested. */
    interface Launcher {
        ChildExit launch(RaceInfo race, List<String> jvmOptions, List<String> arguments, Duration limit)
                throws InterruptedException;
    }

    private final RaceInfo race;
    private final Jit jit;
    private final Duration sampling;
    private volatile @Nullable TestResult result;

    Fork(RaceInfo race, Jit jit, Duration sampling) {
        this.race = race;
        this.jit = jit;
        this.sampling = sampling;
    }

    /** Runs the race for at most {@code limit}, and tells {@code gate} what it showed. */
    void run(Launcher launcher, PoolSpec pool, Duration limit, Gate gate) throws InterruptedException {
        BinaryLinkServer link;
        try {
            link = new BinaryLinkServer(this);
        } catch (IOException e) {
            gate.failed("jcstress cannot listen on the loopback interface: " + e.getMessage());
            return;
        }
        try {
            List<String> options = new ArrayList<>(JVM_OPTIONS);
            options.addAll(jit.options());
            options.add("-D" + Rig.POOL_PROPERTY + "=" + pool.encode());
            // No affinity, since a pool's workers would inherit the one processor of the actor that started them.
            List<String> arguments = List.of("false", link.getHost(), Integer.toString(link.getPort()), "0");

            record(launcher.launch(race, options, arguments, limit), gate);
        } finally {
            // jcstress would swallow an interrupt.
            boolean interrupted = Thread.interrupted();
            link.terminate();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void record(ChildExit exit, Gate gate) {
        TestResult reported = result;
        if (reported != null && reported.status() == Status.NORMAL) {
            reported.getStateKeys().forEach(outcome -> gate.saw(outcome, reported.getCount(outcome)));
            printedAfter(StartLine.TOGETHER, exit).map(Long::valueOf).ifPresent(gate::sawTogether);
        } else if (reported != null) {
            gate.failed("the test ended with " + reported.status() + ": " + causes(reported.getMessages()));
        } else if (exit.status() == Watchdog.NO_POOL) {
            gate.failed("no pool was made: the method never returns; " + exit.describe());
        } else if (exit.status() == Watchdog.STUCK) {
            printedAfter(Watchdog.HUNG, exit).ifPresent(outcome -> gate.saw(outcome, 1));
            gate.stuck(String.join("\n", exit.lastLines()).strip());
        } else {
            gate.failed("it gave no result: " + exit.describe());
        }
    }

    private static Optional<String> printedAfter(String words, ChildExit exit) {
        return exit.lastLines().stream()
                .filter(line -> line.startsWith(words))
                .findFirst()
                .map(line -> line.substring(words.length()));
    }

    /** The exceptions of a stack trace, and the place where the innermost was thrown. */
    private static String causes(List<String> lines) {
        StringJoiner causes = new StringJoiner("; ");
        String place = "";
        boolean atTop = false;
        for (String line : lines) {
            boolean frame = line.startsWith("\t");
            if (!frame) {
                causes.add(line);
            } else if (atTop) {
                place = " " + line.strip();
            }
            atTop = !frame;
        }
        return causes + place;
    }

    @Override
    public ForkedTestConfig onJobRequest(int token) {
        List<String> actors = race.actors();
        String name = race.type().getName();
        TestInfo info = new TestInfo(name, name, race.runner(), "", actors.size(), actors, false);
        SchedulingClass anywhere = new SchedulingClass(AffinityMode.NONE, actors.size(), NodeType.PACKAGE);
        return new ForkedTestConfig(new TestConfig(new Pace(), info, 0, List.of(), CompileMode.UNIFIED, anywhere));
    }

    @Override
    public void onResult(int token, TestResult reported) {
        result = reported;
    }

    /** A race with threads keeps few pools alive at a time, and its waiting actors yield to the workers. */
    private final class Pace extends Options {
        private final boolean threads = race.declared().scope() != Scope.PART;

        Pace() {
            super(new String[0]);
        }

        @Override
        public int getTime() {
            return Math.toIntExact(sampling.toMillis());
        }

        @Override
        public int getIterations() {
            return 1;
        }

        @Override
        public int getStrideSize() {
            return threads ? 1 : 32;
        }

        @Override
        public int getStrideCount() {
            return threads ? 8 : 16;
        }

        @Override
        public SpinLoopStyle getSpinStyle() {
            return threads ? SpinLoopStyle.THREAD_YIELD : SpinLoopStyle.THREAD_SPIN_WAIT;
        }

        @Override
        public int getMaxFootprintMb() {
            return 64;
        }
    }
}
