package org.poolproof.checker.cli;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Engine;
import picocli.CommandLine.Mixin;

/** A command that runs engines. */
abstract class CheckingCommand implements Subcommand {
    /**
     * What a command will run.
     *
     * @param options its own options as they were understood, without those that only name a place for output
     */
    record Plan(List<String> options, List<Stage> stages) {
        Plan(List<String> options, @Nullable Layer layer, Supplier<Engine> engine) {
            this(options, List.of(new Stage(layer, engine)));
        }
    }

    @Mixin
    CommonOptions common = new CommonOptions();

    /** Validates the command's own options. Nothing has been written or run yet. */
    abstract Plan plan(ClassPath classes);

    @Override
    public final int run(String name, Terminal terminal) throws IOException, InterruptedException {
        ClassPath classes = ClassPath.parse(common.classPath);
        Plan plan = plan(classes);
        return new Session(common.request(name, plan.options(), classes), plan.stages(), terminal).run();
    }
}
