package org.poolproof.checker.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import org.poolproof.checks.run.UsageException;

/** The three files of a report. Each is replaced in one step, so that a reader never meets half of one. */
public final class ReportFiles {
    static final String JSON = "results.json";
    private static final String XML = "junit.xml";
    private static final String HTML = "index.html";

    private static final String LOGS = "logs";

    /** Lies in each folder of logs that is ours to overwrite. */
    private static final String MARK = ".poolproof";

    /** How each file begins, in every release. */
    private static final Map<String, Pattern> OPENINGS = Map.of(
            JSON,
                    Pattern.compile(
                            "\\{\\s*\"schema\":\\s*\\d+,\\s*\"status\":\\s*\"(passed|violated|inconclusive)\",\\s*\"version\":[^,]+,\\s*\"code\":"),
            XML, Pattern.compile("<\\?xml[^>]*>\\s*<testsuites name=\"poolproof\" "),
            HTML,
                    Pattern.compile(
                            "<!DOCTYPE html>\\s*<html[^>]*>\\s*<head>(\\s*<meta[^>]*>)*?\\s*<meta http-equiv=\"Content-Security-Policy\"[^>]*>\\s*<title>Poolproof: "));

    private static final int OPENING_BYTES = 1024;

    private final Path folder;

    private ReportFiles(Path folder) {
        this.folder = folder;
    }

    /**
     * Makes {@code folder} ready, and removes an earlier report, which could be taken for this run's.
     *
     * @throws UsageException if no report can be written there, or only in the place of a file that is no report
     */
    public static ReportFiles in(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UsageException("--out: " + folder + " is a file, not a folder");
        }
        ReportFiles files = new ReportFiles(folder);
        try {
            files.refuseWhatIsInTheWay();
            Files.createDirectories(folder);
            Files.delete(Files.createFile(files.draft()));
            for (String name : List.of(JSON, XML, HTML)) {
                Files.deleteIfExists(folder.resolve(name));
            }
        } catch (IOException e) {
            throw new UsageException("--out: cannot write to " + folder + ": " + e);
        }
        return files;
    }

    private void refuseWhatIsInTheWay() throws IOException {
        for (String name : new TreeSet<>(OPENINGS.keySet())) {
            Path file = folder.resolve(name);
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                    && !beginsWith(file, Objects.requireNonNull(OPENINGS.get(name)))) {
                throw new UsageException("--out: " + file
                        + " is not from an earlier report, and would be overwritten; move it, or give another folder");
            }
        }
        Path logs = folder.resolve(LOGS);
        if (Files.exists(logs, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(logs)) {
            throw new UsageException("--out: " + logs
                    + " is a file, where the folder of logs has to go; move it, or give another folder");
        }
    }

    private static boolean beginsWith(Path file, Pattern opening) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return opening.matcher(new String(in.readNBytes(OPENING_BYTES), StandardCharsets.UTF_8))
                    .lookingAt();
        }
    }

    public Path page() {
        return folder.resolve(HTML);
    }

    /** The folder, made on demand, for the files of the layer or command called {@code name}. Engines overwrite what is in it, so if that name is taken by something of the user's, it gets a number. */
    public Path workDir(String name) {
        Path logs = folder.resolve(LOGS).toAbsolutePath();
        Path own = logs.resolve(name);
        for (int number = 2;
                Files.exists(own, LinkOption.NOFOLLOW_LINKS) && !Files.exists(own.resolve(MARK));
                number++) {
            own = logs.resolve(name + "-" + number);
        }
        try {
            Files.write(Files.createDirectories(own).resolve(MARK), new byte[0]);
        } catch (IOException e) {
            throw new UsageException("--out: cannot write to " + own + ": " + e);
        }
        return own;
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
        return folder.resolve(MARK + "-draft-" + UUID.randomUUID());
    }
}
