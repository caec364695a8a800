package org.poolproof.benchmarks.reach;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.benchmarks.bugs.SmallPrograms;
import org.poolproof.benchmarks.process.TimedProcess;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a Markdown table of the explorer's searches beside their peers. Each cell is one whole process. */
@Command(name = "explorer-reach", description = "Times the explorer beside its peers.", showDefaultValues = true)
public final class ExplorerReach implements Callable<Integer> {
    /** The heap that the launcher gives. */
    private static final String DEFAULT_HEAP = "-XX:MaxRAMPercentage=50";

    private static final String SPIN_SETTINGS =
            "-DNS=2 -DQ=1 -DCORE=1 -DMAX=2 -DSD=3 -DFAIL=0 -DTHROW=1 -DACT=0 -DRS=0 -DPROP=159";

    enum Work {
        THREE_SUBMITTERS,
        JDK_POOL,
        THREAD_FAILURE,
        FOUR_SUBMITTERS,
        SMALL_PROGRAMS,
        MEMORY_MODEL
    }

    @Parameters(paramLabel = "WORK", description = "The rows to run.")
    private List<Work> works = List.of(Work.values());

    @Option(names = "--jar", description = "The command to measure.")
    private Path jar = Path.of("checker", "target", "poolproof.jar");

    @Option(names = "--baseline", paramLabel = "JAR", description = "The command of an earlier release.")
    @Nullable
    Path baseline;

    @Option(
            names = "--promela",
            paramLabel = "FILE",
            description = "A model of the JDK's pool for Spin. It needs spin and gcc.")
    @Nullable
    Path promela;

    @Option(names = "--minutes", description = "When to stop a process.")
    private int minutes = 10;

    @Option(names = "--out", description = "The folder for each process's output.")
    private Path out = Path.of("target", "explorer-reach");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private ExplorerReach() {}

    /** Exits with 2 on a wrong argument. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new ExplorerReach())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        for (Path file : new Path[] {jar, baseline, promela}) {
            if (file != null && !Files.isRegularFile(file)) {
                System.err.println(file + " is no file");
                return 2;
            }
        }
        System.out.println("| Work | Explorer | Peer | Times as fast | Target |");
        System.out.println("|---|---|---|---|---|");
        for (Work work : works) {
            System.out.println(measure(work));
        }
        System.err.println("Each process's output is in " + out);
        return 0;
    }

    private String measure(Work work) throws IOException, InterruptedException {
        return switch (work) {
            case THREE_SUBMITTERS -> {
                String search = "--submitters 3";
                TimedProcess earlier = baseline == null ? null : explore("baseline", baseline, DEFAULT_HEAP, search);
                yield race(search, explore("three", jar, DEFAULT_HEAP, search), "the baseline", earlier, 4);
            }
            case JDK_POOL -> {
                String search = "--pool jdk --shutdown both";
                TimedProcess spin = promela == null ? null : spin(promela);
                yield race(search, explore("jdk", jar, DEFAULT_HEAP, search), "Spin", spin, 10);
            }
            case THREAD_FAILURE ->
                reach("failure", DEFAULT_HEAP, "--core 0 --max 1 --queue 2 --tasks 2 --thread-failures 1");
            case FOUR_SUBMITTERS -> reach("four", "-Xmx12g", "--submitters 4 --core 1 --max 1");
            case SMALL_PROGRAMS ->
                race("100 small programs", smallPrograms("explorer"), "Lincheck", smallPrograms("lincheck"), 1);
            case MEMORY_MODEL -> {
                String search = "--jcstress org.poolproof.stress.wide.TwoSubmittersAgainstShutdown --memory ";
                TimedProcess sc = explore("sc", jar, DEFAULT_HEAP, search + "sc");
                TimedProcess java = explore("java", jar, DEFAULT_HEAP, search + "java");
                yield race("A program without a race", java, "--memory sc", sc, 1 / 1.2);
            }
        };
    }

    private static String race(
            String work, TimedProcess ours, String peer, @Nullable TimedProcess theirs, double target) {
        if (theirs == null) {
            return row(work, ours.cell(), peer + ": not given", "", "");
        }
        double ratio = ours.speedBeside(theirs);
        return row(
                work,
                ours.cell(),
                peer + ": " + theirs.cell(),
                Double.isNaN(ratio) ? "" : String.format(Locale.ROOT, "%.2f", ratio),
                String.format(Locale.ROOT, "%.2f: %s", target, ratio >= target ? "met" : "missed"));
    }

    private String reach(String name, String heap, String search) throws IOException, InterruptedException {
        TimedProcess ours = explore(name, jar, heap, search);
        return row(search, ours.cell(), "", "", "exhausted with " + heap + ": " + (ours.passed() ? "met" : "missed"));
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |";
    }

    private TimedProcess explore(String name, Path command, String heap, String search)
            throws IOException, InterruptedException {
        List<String> java = List.of(
                TimedProcess.JAVA,
                heap,
                "-XX:+UseParallelGC",
                "-XX:+UseTransparentHugePages",
                "-jar",
                command.toAbsolutePath().toString());
        return run(name, java, "explore " + search + " --budget " + minutes + "m");
    }

    /** The time of the search alone, without that of generating and compiling it. */
    private TimedProcess spin(Path model) throws IOException, InterruptedException {
        List<String> generate = new ArrayList<>(List.of(("spin -a " + SPIN_SETTINGS).split(" ")));
        generate.add(model.toAbsolutePath().toString());
        TimedProcess step = TimedProcess.run("spin", generate, out, Duration.ofMinutes(minutes));
        step = step.passed() ? run("gcc", List.of("gcc"), "-w -O2 -DSAFETY -DMEMLIM=8000 -o pan pan.c") : step;
        if (!step.passed()) {
            return step;
        }
        TimedProcess search =
                run("pan", List.of(out.resolve("pan").toAbsolutePath().toString()), "-E -m20000 -w25 -n");
        // Spin exits with 0 whatever it finds, and when it runs out of memory.
        boolean complete =
                search.output().contains("errors: 0") && !search.output().contains("Search not completed");
        return complete || !search.passed() ? search : new TimedProcess(1, search.seconds(), search.output());
    }

    private TimedProcess smallPrograms(String tool) throws IOException, InterruptedException {
        return run(tool, TimedProcess.ownJvm(), "-Xmx2g " + SmallPrograms.class.getName() + " " + tool);
    }

    private TimedProcess run(String name, List<String> command, String arguments)
            throws IOException, InterruptedException {
        List<String> words =
                Stream.concat(command.stream(), Stream.of(arguments.split(" "))).toList();
        return TimedProcess.run(name, words, out, Duration.ofMinutes(minutes).plusSeconds(30));
    }
}
