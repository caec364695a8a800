package org.poolproof.checker.explore;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.poolproof.checker.replay.Confirmation;
import org.poolproof.checker.replay.ProgramCast;
import org.poolproof.checker.replay.Replayer;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.UsageException;
import org.poolproof.checks.run.UserClass;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.driver.Entry;
import org.poolproof.explorer.program.ProgramChecks;
import org.poolproof.explorer.program.StressTest;
import org.poolproof.explorer.search.Allowance;
import org.poolproof.explorer.search.Watch;

/** The {@code explore} layer on users' programs and jcstress tests, one after another. */
public final class ProgramsEngine implements Engine {
    private static final Duration TIME_FOR_EACH = Duration.ofMinutes(5);

    /** {@code option} is the one that names it. */
    private record Wanted(String option, String name) {}

    private final List<Wanted> wanted = new ArrayList<>();
    private final ExploreOptions explore;

    /** Finds what the values of {@code --program} and {@code --jcstress} name, or throws a {@link UsageException}. */
    public ProgramsEngine(List<String> programs, List<String> tests, List<Path> classPath, ExploreOptions explore) {
        this.explore = explore;
        Set<Wanted> found = new LinkedHashSet<>();
        try (ClassFiles files = new ClassFiles(classPath)) {
            programs.forEach(text -> MethodName.programs("--program", text, files)
                    .forEach(method -> found.add(new Wanted("--program", method.toString()))));
            for (String text : tests) {
                UserClass owner = UserClass.find("--jcstress", text, files);
                List<StressTest> within = StressTest.in(owner.internalName(), files);
                if (within.isEmpty()) {
                    throw new UsageException(
                            "--jcstress: " + owner.name() + " is not marked @JCStressTest, and no class in it is");
                }
                within.forEach(test -> found.add(new Wanted("--jcstress", test.name())));
            }
        }
        wanted.addAll(found);
    }

    /** The options that name all of them. */
    public List<String> arguments() {
        return wanted.stream()
                .flatMap(each -> Stream.of(each.option(), each.name()))
                .toList();
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        try (ClassFiles files = new ClassFiles(options.classPath())) {
            Classes classes = new Classes(files, Libraries.PROGRAMS);
            List<Wanted> selected = explore.select(options, wanted, Wanted::name);
            Deadline deadline = Deadline.after(options.budget());
            Replayer replayer = new Replayer(explore.replay(), options);
            for (int done = 0; done < selected.size(); done++) {
                Wanted next = selected.get(done);
                Allowance allowance = new Allowance(
                        options.budget() == null ? TIME_FOR_EACH : deadline.share(selected.size() - done), 1);
                Watch watch = new Progress(
                        next.name(),
                        results,
                        bytes -> Thread.currentThread().isInterrupted()
                                ? "it was cancelled"
                                : allowance.objection(0, bytes));
                Check check = check(next, classes, watch, replayer);
                results.add(Allowance.explain(check));
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
            replayer.conclude(results);
        }
    }

    private Check check(Wanted next, Classes classes, Watch watch, Replayer replayer) {
        List<String> repeat = explore.repeat(List.of(next.option(), next.name()), List.of());
        if (next.option().equals("--program")) {
            MethodName program = MethodName.parse(next.option(), next.name());
            Entry entry = new Entry(program.className(), List.of(next.name()));
            Confirmation confirmation = replayer.confirming(ProgramCast.of(program), classes, watch);
            return confirmation.conclude(checksBy(confirmation).of(next.name(), entry, repeat));
        }
        StressTest test =
                StressTest.in(next.name().replace('.', '/'), classes.files()).get(0);
        Confirmation confirmation = replayer.confirming(ProgramCast.of(test.actors()), classes, watch);
        return confirmation.conclude(checksBy(confirmation).of(test, repeat));
    }

    private ProgramChecks checksBy(Confirmation confirmation) {
        return new ProgramChecks(explore.world(), explore.stateLimit(), confirmation::search);
    }
}
