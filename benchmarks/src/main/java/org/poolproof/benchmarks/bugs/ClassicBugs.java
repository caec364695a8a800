package org.poolproof.benchmarks.bugs;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a Markdown table of what each tool makes of each bug and of its twin. */
@Command(
        name = "classic-bugs",
        description = "Sets the explorer and Lincheck on classic concurrency bugs, each in a fresh JVM.",
        showDefaultValues = true)
public final class ClassicBugs implements Callable<Integer> {
    @Parameters(
            paramLabel = "BUG",
            description = "The bugs to run.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    private List<Classic> classics = Classic.all();

    @Option(names = "--seconds", description = "When to stop a JVM that has given no answer.")
    private int seconds = 15;

    @Option(names = "--out", description = "The folder for each tool's own reports.")
    private Path out = Path.of("target", "classic-bugs");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private ClassicBugs() {}

    /** Exits with 1 if a JVM crashed, and with 2 on a wrong argument. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new ClassicBugs())
                .registerConverter(Classic.class, Classic::named)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (seconds < 1) {
            System.err.println("--seconds must be at least 1, not " + seconds);
            return 2;
        }
        boolean crashed = false;
        System.out.println("| Bug | Explorer | Lincheck | Twin, explorer | Twin, Lincheck |");
        System.out.println("|---|---|---|---|---|");
        for (Classic classic : classics) {
            StringBuilder row = new StringBuilder("| `" + classic.name() + "` |");
            for (boolean fixed : List.of(false, true)) {
                for (Tool tool : Tool.values()) {
                    Hunt.Timed timed = new Hunt(tool, classic, fixed).run(Duration.ofSeconds(seconds), out);
                    crashed |= timed.answer() == Answer.CRASHED;
                    row.append(String.format(
                            Locale.ROOT, " %s, %.1f s |", timed.answer().word(fixed), timed.seconds()));
                }
            }
            System.out.println(row);
        }
        System.err.println("Each tool's own reports are in " + out);
        return crashed ? 1 : 0;
    }
}
