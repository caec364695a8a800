package org.poolproof.checker.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** A command that runs engines. */
abstract class CheckingCommand implements Callable<Integer> {
    /**
     * What a command will run.
     *
     * @param options its own options as they were understood, without those that only name a place for output
     */
    record Plan(List<String> options, List<Stage> stages) {}

    @Mixin
    CommonOptions common = new CommonOptions();

    private final String name;
    private final Terminal terminal;

    CheckingCommand(String name, Terminal terminal) {
        this.name = name;
        this.terminal = terminal;
    }

    /** Validates the command's own options. Nothing has been written or run yet. */
    abstract Plan plan(ClassPath classes);

    @Override
    public final Integer call() throws IOException, InterruptedException {
        ClassPath classes = ClassPath.parse(common.classPath);
        Plan plan = plan(classes);
        return new Session(common.request(name, plan.options(), classes), plan.stages(), terminal).run();
    }
}
