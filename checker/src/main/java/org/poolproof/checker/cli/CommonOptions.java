package org.poolproof.checker.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Budget;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs engines. */
final class CommonOptions {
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

    Request request(String command, List<String> ownOptions, ClassPath classes) {
        if (only.stream().anyMatch(String::isBlank)) {
            throw new UsageException("--only is empty");
        }
        return new Request(
                command,
                ownOptions,
                classes,
                budget == null ? null : Budget.parse(budget),
                only.stream().map(String::strip).toList(),
                Shard.parse(shard),
                out.folder());
    }
}
