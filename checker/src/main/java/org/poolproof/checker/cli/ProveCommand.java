package org.poolproof.checker.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Layer;
import org.poolproof.prover.ProveEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Prove the word and its transitions with Z3, for any number of threads.",
        footer = {"  poolproof prove --smt obligations", "  poolproof prove --class-path classes --laws com.acme.Laws"})
final class ProveCommand extends CheckingCommand {
    @Option(
            names = "--smt",
            paramLabel = "DIR",
            order = 1,
            description = "Also write the obligations as SMT-LIB, for another solver to check.")
    @Nullable
    Path smt;

    @Option(
            names = "--laws",
            paramLabel = "CLASS",
            order = 2,
            description = "Also prove the static boolean methods of this class on --class-path. May be repeated.")
    List<String> laws = new ArrayList<>();

    ProveCommand(Terminal terminal) {
        super("prove", terminal);
    }

    @Override
    Plan plan(ClassPath classes) {
        List<String> options = new ArrayList<>();
        laws.forEach(name -> options.addAll(List.of("--laws", name)));
        return new Plan(options, List.of(new Stage(Layer.PROVE, () -> new ProveEngine(smt, laws))));
    }
}
