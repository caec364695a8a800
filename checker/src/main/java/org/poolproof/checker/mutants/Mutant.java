package org.poolproof.checker.mutants;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Property;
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

    /** Begins a fault of the catalogue. */
    static Draft named(String name) {
        return new Draft(name, "", List.of());
    }

    /** A fault of the catalogue that is still being described. */
    record Draft(String name, String sentence, List<Edit> edits) {
        Draft says(String what) {
            return new Draft(name, what, edits);
        }

        Draft by(Edit... changes) {
            return new Draft(name, sentence, List.of(changes));
        }

        Mutant breaks(Property promise, CheckSelection... hints) {
            return new Mutant(
                    name, sentence, promise.label(), null, List.of(hints), files -> Workbench.apply(edits, files));
        }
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
