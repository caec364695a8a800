package org.poolproof.checker.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.poolproof.checker.report.Merge;
import org.poolproof.checker.report.ReportFiles;
import org.poolproof.checker.report.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Join the results of a run's shards into one report.",
            "A missing or unfinished shard is inconclusive. Shards of different runs are refused. The results of"
                    + " 'mutants' on the same code may join them."
        },
        footer = "  poolproof report nightly-1 nightly-2 nightly-3 nightly-4 --out nightly")
final class ReportCommand implements Subcommand {
    @Parameters(paramLabel = "DIR", arity = "1..*", description = "The --out folder of a shard.")
    List<Path> folders = new ArrayList<>();

    @Mixin
    OutOption out = new OutOption();

    @Override
    public int run(String name, Terminal terminal) {
        Run run = Merge.of(folders);
        ReportFiles files = ReportFiles.in(out.folder());
        files.write(run);
        terminal.conclude(run, files.page());
        return run.status().exitStatus();
    }
}
