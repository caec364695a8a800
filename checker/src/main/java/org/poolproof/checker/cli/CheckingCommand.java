package org.poolproof.checker.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.run.Shard;
import org.poolproof.checker.run.UsageException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that runs engines, and the options that all such commands take. */
abstract class CheckingCommand implements Callable<Integer> {
    /**
     * What a command will run.
     *
     * @param options its own options as they were understood, without those that only name a place for output
     */
    record Plan(List<String> options, List<Stage> stages) {}

    @Mixin
    OutOption out = new OutOption();

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            order = 51,
            description = "Time to spend, such as 90s, 10m or 2h. More buys more depth. Default: a quick run.")
    @Nullable
    String budget;

    @Option(
            names = "--class-path",
            paramLabel = "PATH",
            order = 52,
            description = "Jars and folders, as for java, whose classes join the bundled ones or take their place.")
    List<String> classPath = new ArrayList<>();

    @Option(
            names = "--only",
            paramLabel = "TEXT",
            order = 53,
            description = "Run only the checks whose name contains TEXT, in any letter case. May be repeated.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--shard",
            paramLabel = "K/N",
            order = 54,
            description = "Run part K of N. 'poolproof report' joins the parts.")
    String shard = Shard.WHOLE.toString();

    private final String name;
    private final Terminal terminal;

    CheckingCommand(String name, Terminal terminal) {
        this.name = name;
        this.terminal = terminal;
    }

    /** Validates the command's own options. Nothing has been written or run yet. */
    abstract Plan plan(ClassPath classes);

    @Override
    public final Integer call() throws IOException, InterruptedException {
        if (only.stream().anyMatch(String::isBlank)) {
            throw new UsageException("--only is empty");
        }
        ClassPath classes = ClassPath.parse(classPath);
        Plan plan = plan(classes);
        Request request = new Request(
                name,
                plan.options(),
                classes,
                budget == null ? null : Budget.parse(budget),
                only.stream().map(String::strip).toList(),
                Shard.parse(shard),
                out.folder());
        return new Session(request, plan.stages(), terminal).run();
    }
}
