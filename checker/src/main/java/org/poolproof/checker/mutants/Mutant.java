package org.poolproof.checker.mutants;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.ClassFiles;

/**
 * A fault that can be planted.
 *
 * @param invariant the name of what it should break; null for a mechanical mutant
 * @param line the one line that it changes, as {@code File.java:12}; null unless it is one of PIT's
 * @param hints the checks to try first in their layers; the first also names the layer to try first
 * @param change gives the class files that differ, by internal name
 */
record Mutant(
        String name,
        String sentence,
        @Nullable String invariant,
        @Nullable String line,
        List<CheckSelection> hints,
        Function<ClassFiles, Map<String, byte[]>> change) {

    /** A fault of the catalogue. */
    static Mutant named(String name, String sentence, Invariant invariant, CheckSelection hint, Edit... edits) {
        return named(name, sentence, invariant.label(), hint, edits);
    }

    /** A fault that breaks a promise which is none of the invariants. */
    static Mutant named(String name, String sentence, String promise, CheckSelection hint, Edit... edits) {
        return new Mutant(
                name, sentence, promise, null, List.of(hint), files -> Workbench.apply(List.of(edits), files));
    }

    /** The same fault, with checks to try first in one more layer. */
    Mutant alsoTry(CheckSelection hint) {
        return new Mutant(
                name,
                sentence,
                invariant,
                line,
                Stream.concat(hints.stream(), Stream.of(hint)).toList(),
                change);
    }

    @Nullable
    CheckSelection hint(Layer layer) {
        return hints.stream().filter(hint -> hint.layer() == layer).findFirst().orElse(null);
    }

    /**
     * The changed class files, which the JVM's verifier has accepted.
     *
     * @throws DoesNotApply if the code under check is not what this fault was written for
     */
    Map<String, byte[]> classes(ClassFiles files) {
        Map<String, byte[]> changed = change.apply(files);
        Verifier.verify(changed, files);
        return changed;
    }

    /** Writes the changed classes into a new folder of {@code workDir}, to go first on a class path. */
    MutatedClasses plant(List<Path> classPath, Path workDir) {
        try (ClassFiles files = new ClassFiles(classPath)) {
            Map<String, byte[]> changed = classes(files);
            // A fresh folder: one of an earlier run might hold a class that this fault no longer changes.
            Path folder = Files.createTempDirectory(workDir, name + "-");
            Path root = folder.resolve("classes");
            for (Map.Entry<String, byte[]> entry : changed.entrySet()) {
                Path file = root.resolve(entry.getKey() + ".class");
                Files.createDirectories(file.resolveSibling("."));
                Files.write(file, entry.getValue());
            }
            return new MutatedClasses(changed.keySet(), root, classPath, folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
