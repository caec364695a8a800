package org.poolproof.checker.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.mutants.Mutants;
import org.poolproof.checker.mutants.ProofsWithRuns;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.UsageException;
import org.poolproof.prover.ProveEngine;
import org.poolproof.prover.UserWord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Prove the pool's invariants, or a word of your own, for any number of threads.",
        footer = {
            "  poolproof prove --smt obligations",
            "  poolproof prove --class-path classes --laws com.acme.Laws",
            "  poolproof prove --class-path classes --word com.acme.Ref#state --spec com.acme.RefSpec"
        })
final class ProveCommand extends CheckingCommand {
    @Option(
            names = "--smt",
            paramLabel = "DIR",
            order = 1,
            description =
                    "Also write the obligations as SMT-LIB, for another solver to check, and the inductive invariants.")
    @Nullable
    Path smt;

    @Option(
            names = "--laws",
            paramLabel = "CLASS",
            order = 2,
            description = "Also prove the static boolean methods of this class on --class-path. May be repeated.")
    List<String> laws = new ArrayList<>();

    @Option(
            names = "--word",
            paramLabel = "CLASS#FIELD",
            order = 3,
            description = "Prove this atomic int or long of your own, in place of the pool. Needs --spec.")
    @Nullable
    String word;

    @Option(
            names = "--spec",
            paramLabel = "CLASS",
            order = 4,
            description = "The invariants, rules and premises of --word, as static boolean methods.")
    @Nullable
    String spec;

    @Option(
            names = "--mutant",
            paramLabel = "NAME",
            order = 5,
            description = "Plant this fault of 'poolproof mutants' first, to see the proof refute it.")
    @Nullable
    String mutant;

    @Override
    Plan plan(ClassPath classes) {
        List<String> options = new ArrayList<>();
        laws.forEach(name -> options.addAll(List.of("--laws", name)));
        if ((word == null) != (spec == null)) {
            throw new UsageException(
                    "--word and --spec go together: one names the word, the other what to prove of it");
        }
        UserWord own = word == null || spec == null ? null : UserWord.parse(word, spec);
        if (own != null) {
            options.addAll(own.options());
        }
        String fault = mutant == null ? null : Mutants.resolve(mutant, classes.entries());
        if (fault != null) {
            options.addAll(List.of("--mutant", fault));
        }
        return new Plan(options, Layer.PROVE, () -> new ProofsWithRuns(new ProveEngine(smt, laws, own), fault));
    }
}
