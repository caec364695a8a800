package org.poolproof.checks.run;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that an option names for us to write. */
public final class OutputFile {
    private OutputFile() {}

    /** Throws a {@link UsageException} unless {@code file} is new, empty, or an earlier {@code kind}, which begins with {@code firstWords}. */
    public static void requireWritable(String option, Path file, String kind, String firstWords) {
        Path folder = file.toAbsolutePath().resolveSibling(".").normalize();
        if (!Files.isDirectory(folder) || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new UsageException(
                    option + " cannot write " + file + ": there is no such folder, or it is read-only");
        }
        if (Files.isRegularFile(file) || Files.isDirectory(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                String start = new String(in.readNBytes(firstWords.length()), StandardCharsets.UTF_8);
                if (!start.isEmpty() && !start.equals(firstWords)) {
                    throw new UsageException(option + " would overwrite " + file + ", which is no " + kind);
                }
            } catch (IOException e) {
                throw new UsageException(option + " cannot replace " + file + ": " + e.getMessage());
            }
        }
    }
}
