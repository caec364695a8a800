package org.poolproof.checker.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.poolproof.checks.run.UsageException;

/** The three files of a report. Each is replaced in one step, so that a reader never meets half of one. */
public final class ReportFiles {
    static final String JSON = "results.json";
    private static final String XML = "junit.xml";
    private static final String HTML = "index.html";

    private final Path folder;

    private ReportFiles(Path folder) {
        this.folder = folder;
    }

    /**
     * Makes {@code folder} ready, and removes an earlier report, which could be taken for this run's.
     *
     * @throws UsageException if no report can be written there
     */
    public static ReportFiles in(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UsageException("--out: " + folder + " is a file, not a folder");
        }
        ReportFiles files = new ReportFiles(folder);
        try {
            Files.createDirectories(folder);
            Files.delete(Files.write(files.draft(), new byte[0]));
            for (String name : List.of(JSON, XML, HTML)) {
                Files.deleteIfExists(folder.resolve(name));
            }
        } catch (IOException e) {
            throw new UsageException("--out: cannot write to " + folder + ": " + e);
        }
        return files;
    }

    public Path page() {
        return folder.resolve(HTML);
    }

    /** The folder, made on demand, for the files of the layer or command called {@code name}. */
    public Path workDir(String name) throws IOException {
        return Files.createDirectories(folder.resolve("logs").resolve(name).toAbsolutePath());
    }

    public void write(Run run) {
        replace(JSON, ResultsJson.write(run));
        replace(XML, JunitXml.write(run));
        replace(HTML, HtmlReport.write(run));
    }

    private void replace(String name, String content) {
        try {
            Path draft = Files.write(draft(), content.getBytes(StandardCharsets.UTF_8));
            Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + folder.resolve(name) + ": " + e, e);
        }
    }

    private Path draft() {
        return folder.resolve(".draft-" + ProcessHandle.current().pid());
    }
}
