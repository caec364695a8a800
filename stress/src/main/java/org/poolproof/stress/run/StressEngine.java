package org.poolproof.stress.run;

import java.util.List;
import org.openjdk.jcstress.ForkedMain;
import org.poolproof.checks.child.ChildJvm;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;

/** Runs the jcstress races that apply to a pool. Each is one check, named after its class. */
public final class StressEngine implements Engine {
    private final PoolSpec pool;

    public StressEngine(PoolSpec pool) {
        this.pool = pool;
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        RaceScheduler scheduler = scheduler(options, results);
        List<RaceInfo> races = Selection.choose(options, pool, scheduler::fits, results::note);
        if (pool.isUsers() && !races.isEmpty()) {
            results.note("Not checked for this pool: its worker count and its terminated hook, which cannot be seen"
                    + " from outside." + (pool.takesSizes() ? "" : " Every race ran with the pool's own sizes."));
        }
        if (!pool.isService() && !races.isEmpty()) {
            results.note("The method returns a plain Executor, so shutdown, interrupts and termination are not checked."
                    + " If its threads stay alive, later samples share one executor.");
        }
        scheduler.run(races);
    }

    RaceScheduler scheduler(RunOptions options, Results results) {
        Fork.Launcher launcher = (race, jvmOptions, arguments, limit) -> new ChildJvm(
                        ForkedMain.class.getName(), options.workDir().resolve(race.name() + ".log"), limit)
                .classPath(options.classPath())
                .jvmOptions(jvmOptions)
                .arguments(arguments)
                .run();
        return new RaceScheduler(
                pool, options, results, launcher, Runtime.getRuntime().availableProcessors(), System::nanoTime);
    }
}
