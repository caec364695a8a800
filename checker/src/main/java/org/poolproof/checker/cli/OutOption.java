package org.poolproof.checker.cli;

import java.nio.file.Path;
import org.poolproof.checks.run.UsageException;
import picocli.CommandLine.Option;

/** {@code --out}, which every command takes. */
final class OutOption {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            order = 50,
            description = "Where results.json, junit.xml and index.html go. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of("poolproof-report");

    Path folder() {
        if (folder.toString().isBlank()) {
            throw new UsageException("--out is empty");
        }
        return folder;
    }
}
