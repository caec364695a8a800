package org.poolproof.checker.mutants;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.UsageException;

/** Finds the fault that a user names. */
public final class Mutants {
    private Mutants() {}

    /**
     * The name of a named or mechanical fault, as reports spell it.
     *
     * @throws UsageException if there is no such fault, or it does not apply to the code on {@code classPath}
     */
    public static String resolve(String text, List<Path> classPath) {
        return find(text, classPath).name();
    }

    static Mutant find(String text, List<Path> classPath) {
        try (ClassFiles files = new ClassFiles(classPath)) {
            Mutant mutant = called(text, Catalogue.ALL)
                    .or(() -> called(text, Mechanical.of(files)))
                    .orElseThrow(() -> new UsageException("--mutant: no fault is called '" + text + "'; the names are "
                            + Catalogue.ALL.stream().map(Mutant::name).collect(Collectors.joining(", "))
                            + ", and those that 'mutants --mechanical' prints"));
            mutant.classes(files);
            return mutant;
        } catch (DoesNotApply e) {
            throw new UsageException("--mutant: " + text + " does not apply to this code: " + e.getMessage());
        }
    }

    private static Optional<Mutant> called(String text, List<Mutant> mutants) {
        return mutants.stream()
                .filter(mutant -> mutant.name().equalsIgnoreCase(text.strip()))
                .findFirst();
    }
}
