package org.poolproof.checker.mutants;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A fault on disk.
 *
 * @param changed the internal names of the classes in {@code root}
 * @param original the class path without the fault
 * @param workDir the folder for the files of the layers that run against it
 */
record MutatedClasses(Set<String> changed, Path root, List<Path> original, Path workDir) {
    List<Path> classPath() {
        return Stream.concat(Stream.of(root), original.stream()).toList();
    }

    boolean changesCore() {
        return changed.stream().anyMatch(name -> name.startsWith(Targets.CORE));
    }
}
