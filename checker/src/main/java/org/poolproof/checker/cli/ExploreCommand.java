package org.poolproof.checker.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.ExploreEngine;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checker.explore.ProgramsEngine;
import org.poolproof.checker.explore.Study;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.mutants.MutantExplorer;
import org.poolproof.checker.mutants.Mutants;
import org.poolproof.checker.replay.ReplayOptions;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Search every interleaving of a program, a jcstress test, or bounded scenarios on a pool.",
            "On a pool, with no scenario option it runs a matrix of scenarios. With any it runs one, and the rest take their"
                    + " defaults. In every scenario any task may throw, and any timed wait may expire."
        },
        footer = {
            "  poolproof explore --class-path classes --program com.acme.RefCount#twoBorrowers",
            "  poolproof explore --pool jdk --core 1 --max 1",
            "  poolproof explore --submitters 3 --shutdown both --thread-failures 1",
            "  poolproof explore --class-path app.jar --pool com.acme.Pools#create"
        })
final class ExploreCommand extends CheckingCommand {
    @Option(
            names = "--program",
            paramLabel = "CLASS#METHOD",
            order = 0,
            description =
                    "A public static method without parameters; with CLASS alone, each such method. May be repeated.")
    List<String> programs = new ArrayList<>();

    @Option(
            names = "--jcstress",
            paramLabel = "CLASS",
            order = 0,
            description = "A @JCStressTest class, or those nested in it. May be repeated.")
    List<String> tests = new ArrayList<>();

    @Mixin
    WorldOptions world = new WorldOptions();

    @Mixin
    WordOptions word = new WordOptions();

    @Mixin
    PoolOption pool = new PoolOption();

    @Mixin
    ScenarioOptions scenarioOptions = new ScenarioOptions();

    @Mixin
    StudyOptions studyOptions = new StudyOptions();

    @Option(
            names = "--mutant",
            paramLabel = "NAME",
            order = 3,
            description = "Plant this fault of 'poolproof mutants' first, to see why that line is needed.")
    @Nullable
    String mutant;

    @Option(
            names = "--max-states",
            paramLabel = "N",
            order = 4,
            description = "Give a scenario up as inconclusive at N states. Default: what the heap holds.")
    @Nullable
    Long maxStates;

    @Option(
            names = "--replay",
            order = 4,
            description = "Force each counterexample on a real JVM, and see whether the fault shows there.")
    boolean replay;

    @Option(
            names = "--reproducer",
            paramLabel = "FILE.java",
            order = 4,
            description = "Replay, and write a source file that shows the first confirmed fault without Poolproof.")
    @Nullable
    Path reproducer;

    @Override
    Plan plan(ClassPath classes) {
        PoolSpec spec = pool.resolve(classes);
        Scenario scenario = scenarioOptions.resolve(spec.isService());
        Study study = studyOptions.resolve(classes);
        ExploreOptions explore = new ExploreOptions(
                scenario,
                spec,
                study,
                maxStates,
                world.resolve(Shard.parse(common.shard)),
                word.word(classes),
                word.required(),
                new ReplayOptions(replay, reproducer));

        List<String> options = new ArrayList<>(spec.arguments());
        if (scenario != null) {
            options.addAll(scenario.arguments());
        }
        options.addAll(study.arguments());
        if (maxStates != null) {
            options.addAll(List.of("--max-states", maxStates.toString()));
        }
        options.addAll(explore.settings());
        if (!programs.isEmpty() || !tests.isEmpty()) {
            if (!spec.equals(PoolSpec.POOLPROOF)
                    || scenario != null
                    || !study.equals(Study.NONE)
                    || mutant != null
                    || !explore.required().isEmpty()) {
                throw new UsageException(
                        "--program and --jcstress do not go with --pool, a conjecture, --graph, --mutant, --require or a scenario's options");
            }
            ProgramsEngine engine = new ProgramsEngine(programs, tests, classes.entries(), explore);
            options.addAll(0, engine.arguments());
            return new Plan(options, Layer.EXPLORE, () -> engine);
        }
        if (mutant == null) {
            return new Plan(options, Layer.EXPLORE, () -> new ExploreEngine(explore));
        }
        if (spec.equals(PoolSpec.JDK)) {
            throw new UsageException("--mutant plants a fault in Poolproof's classes, which --pool jdk does not use");
        }
        String fault = Mutants.resolve(mutant, classes.entries());
        options.addAll(List.of("--mutant", fault));
        return new Plan(options, Layer.EXPLORE, () -> new MutantExplorer(fault, explore));
    }
}
