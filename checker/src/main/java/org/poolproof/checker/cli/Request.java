package org.poolproof.checker.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.Budget;
import org.poolproof.checks.run.Shard;

/**
 * What the user asked for, validated.
 *
 * @param name the command
 * @param options the command's own options, in one spelling, so that shards can be compared
 */
record Request(
        String name,
        List<String> options,
        ClassPath classPath,
        @Nullable Duration budget,
        List<String> only,
        Shard shard,
        Path out) {

    /** The arguments on which all shards of this run agree. */
    List<String> command() {
        List<String> words = new ArrayList<>(List.of(name));
        words.addAll(options);
        only.forEach(filter -> words.addAll(List.of("--only", filter)));
        if (budget != null) {
            words.addAll(List.of("--budget", Budget.format(budget)));
        }
        return words;
    }

    /** An engine's command to repeat a check, with what the engine does not know about this run. */
    List<String> complete(List<String> repeat, @Nullable Duration share) {
        List<String> words = new ArrayList<>(repeat);
        int mutant = options.indexOf("--mutant");
        addOption(words, "--mutant", mutant < 0 ? null : options.get(mutant + 1));
        addOption(words, "--class-path", classPath.absolute());
        addOption(words, "--budget", share == null ? null : Budget.format(share));
        return words;
    }

    /** Whether a class path was given that has no bearing on what is checked. */
    boolean ignoresClassPath() {
        return !classPath.entries().isEmpty()
                && classPath.replacements().isEmpty()
                && options.stream()
                        .noneMatch(word -> word.contains("#") || word.equals("--laws") || word.equals("--jcstress"));
    }

    private static void addOption(List<String> words, String option, @Nullable String value) {
        if (value != null && !words.contains(option)) {
            words.addAll(List.of(option, value));
        }
    }
}
