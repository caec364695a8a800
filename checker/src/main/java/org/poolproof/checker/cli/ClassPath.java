package org.poolproof.checker.cli;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.UsageException;

/** The entries of {@code --class-path}, each known to be a folder or a readable jar. */
final class ClassPath {
    private static final String OURS = "org/poolproof/";
    private static final String SUFFIX = ".class";

    private final List<Path> entries;

    /** The checksum of each class file, by its name; of two with one name, the first. */
    private final SortedMap<String, Long> classes = new TreeMap<>();

    private ClassPath(List<Path> entries) {
        this.entries = entries;
        entries.forEach(entry -> index(entry, "", classes));
        try (ClassFiles files = new ClassFiles(entries)) {
            // Refuses a corrupt or too new replacement now, before a child JVM would crash on it.
            replacements().forEach(file -> files.find(file.substring(0, file.length() - SUFFIX.length())));
        }
    }

    /** Reads lists of entries as {@code java} does, where {@code lib/*} stands for the jars in {@code lib}. */
    static ClassPath parse(List<String> lists) {
        List<Path> entries = new ArrayList<>();
        for (String list : lists) {
            if (list.isBlank()) {
                throw new UsageException("--class-path is empty");
            }
            Stream.of(list.split(File.pathSeparator))
                    .filter(entry -> !entry.isEmpty())
                    .forEach(entry -> entries.addAll(expand(entry)));
        }
        return new ClassPath(List.copyOf(entries));
    }

    List<Path> entries() {
        return entries;
    }

    /** The value of a {@code --class-path} that means the same from any folder; null if there is no entry. */
    @Nullable
    String absolute() {
        return entries.isEmpty()
                ? null
                : entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    /** The class files that take the place of ours, or join our packages. */
    List<String> replacements() {
        return classes.keySet().stream().filter(file -> file.startsWith(OURS)).toList();
    }

    /** Tells runs on different code apart, wherever the code lies. It guards against mistakes, not forgery. */
    String fingerprint() {
        SortedMap<String, Long> all = new TreeMap<>(classes);
        Installation.locations().forEach(location -> index(location, OURS, all));
        CRC32 sum = new CRC32();
        sum.update(all.toString().getBytes(StandardCharsets.UTF_8));
        return String.format(Locale.ROOT, "%08x", sum.getValue());
    }

    private static List<Path> expand(String entry) {
        boolean wildcard = entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*");
        Path path = Path.of(wildcard ? entry.substring(0, entry.length() - 1) : entry)
                .toAbsolutePath()
                .normalize();
        if (!Files.exists(path)) {
            throw new UsageException("--class-path: " + entry + " does not exist");
        }
        if (!wildcard) {
            return List.of(path);
        }
        try (Stream<Path> files = Files.list(path)) {
            List<Path> jars = files.filter(
                            file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
            if (jars.isEmpty()) {
                throw new UsageException("--class-path: " + entry + " matches no jar");
            }
            return jars;
        } catch (IOException e) {
            throw new UsageException("--class-path: cannot list " + path + ": " + e);
        }
    }

    private static void index(Path entry, String prefix, Map<String, Long> checksums) {
        try {
            if (Files.isDirectory(entry)) {
                indexFolder(entry.toRealPath(), prefix, checksums);
                return;
            }
            try (ZipFile jar = new ZipFile(entry.toFile())) {
                jar.stream()
                        .filter(file -> file.getName().startsWith(prefix)
                                && file.getName().endsWith(SUFFIX))
                        .forEach(file -> checksums.putIfAbsent(file.getName(), file.getCrc()));
            }
        } catch (IOException e) {
            throw new UsageException(
                    "--class-path: " + entry + " is neither a folder nor a readable jar: " + e.getMessage());
        }
    }

    private static void indexFolder(Path folder, String prefix, Map<String, Long> checksums) throws IOException {
        Files.walkFileTree(folder, new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
                if (name.startsWith(prefix) && name.endsWith(SUFFIX)) {
                    CRC32 sum = new CRC32();
                    sum.update(Files.readAllBytes(file));
                    checksums.putIfAbsent(name, sum.getValue());
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                // No class loader could read it either.
                return FileVisitResult.CONTINUE;
            }
        });
    }
}
