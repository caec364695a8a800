package org.poolproof.checker.cli;

import org.poolproof.checks.run.PoolSpec;
import picocli.CommandLine.Option;

/** {@code --pool}, which three layers take. */
final class PoolOption {
    @Option(
            names = "--pool",
            paramLabel = "POOL",
            order = 1,
            description = {
                "poolproof (the default), jdk, or CLASS#METHOD: a public static method on --class-path that returns an"
                        + " ExecutorService or a plain Executor, and takes nothing or (int core, int max, int queue). Its code is run, and"
                        + " is not sandboxed."
            })
    String pool = PoolSpec.POOLPROOF.label();

    PoolSpec resolve(ClassPath classes) {
        return PoolSpec.parse(pool, classes.entries());
    }
}
