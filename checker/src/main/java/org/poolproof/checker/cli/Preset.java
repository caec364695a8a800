package org.poolproof.checker.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.Conjecture;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.UsageException;
import picocli.CommandLine;

/**
 * What a test has named in Java, for a command that it gives further options to.
 *
 * @param pool the method that makes the pool; null to leave that to {@code --pool}
 * @param out where the report goes unless {@code --out} says
 */
public record Preset(@Nullable MethodName pool, List<Conjecture> conjectures, List<Path> classPath, Path out) {
    void applyTo(CommandLine.ParseResult parsed) {
        if (parsed.isUsageHelpRequested() || parsed.isVersionHelpRequested()) {
            throw new UsageException("--help and --version would pass without checking anything");
        }
        if (pool != null && parsed.hasMatchedOption("--pool")) {
            throw new UsageException("the check is of " + pool + " already, so it takes no --pool");
        }
        CheckingCommand command = (CheckingCommand) parsed.commandSpec().userObject();
        if (command instanceof ExploreCommand explore) {
            explore.studyOptions.preset = conjectures;
        } else if (!conjectures.isEmpty()) {
            throw new UsageException("only the explorer takes a conjecture");
        }
        if (pool != null) {
            parsed.commandSpec().findOption("--pool").setValue(pool.toString());
        }
        if (!parsed.hasMatchedOption("--out")) {
            command.common.out.folder = out;
        }
        command.common.classPath.addAll(
                0, classPath.stream().map(Path::toString).toList());
    }
}
