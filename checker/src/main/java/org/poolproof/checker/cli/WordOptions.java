package org.poolproof.checker.cli;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.DeclaredWord;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.run.UsageException;
import picocli.CommandLine.Option;

/** The options that say where a user's pool keeps its word, and which invariants must be checked. */
final class WordOptions {
    @Option(
            names = "--word",
            paramLabel = "CLASS#FIELD",
            order = 40,
            description = "The int, long or atomic that holds your pool's run state and its count of workers.")
    @Nullable
    String word;

    @Option(
            names = "--word-layout",
            paramLabel = "BITS",
            order = 41,
            description = "Its bits. Default: state=29..31,count=0..28, as in the JDK.")
    @Nullable
    String layout;

    @Option(
            names = "--word-states",
            paramLabel = "STATES",
            order = 42,
            description = "Its states in order, such as RUNNING=-1,SHUTDOWN=0,TERMINATED=1. Default: the JDK's five.")
    @Nullable
    String states;

    @Option(
            names = "--require",
            paramLabel = "INVARIANT",
            split = ",",
            order = 43,
            description = "Be inconclusive if this invariant cannot be checked on the pool. May be repeated.")
    List<String> required = new ArrayList<>();

    @Nullable
    DeclaredWord word(ClassPath classes) {
        if (word == null && (layout != null || states != null)) {
            throw new UsageException("--word-layout and --word-states need --word");
        }
        return word == null ? null : DeclaredWord.parse(word, layout, states, classes.entries());
    }

    Set<Invariant> required() {
        Set<Invariant> explored = EnumSet.complementOf(EnumSet.of(Invariant.WORD_LAYOUT));
        return required.stream()
                .map(text -> Choice.of("--require", text, explored))
                .collect(Collectors.toSet());
    }
}
