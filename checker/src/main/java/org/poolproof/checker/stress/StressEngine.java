package org.poolproof.checker.stress;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checks.child.ChildExit;
import org.poolproof.checks.child.ChildJvm;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.stress.gate.Judgement;
import org.poolproof.stress.gate.RaceInfo;
import org.poolproof.stress.rig.Subject;
import org.poolproof.stress.run.Jit;
import org.poolproof.stress.run.Launcher.Command;
import org.poolproof.stress.run.Launcher.Exit;
import org.poolproof.stress.run.RaceScheduler;
import org.poolproof.stress.run.Report;

/** Runs the jcstress races that apply to a pool. Each is one check, named after its class. */
public final class StressEngine implements Engine {
    private final PoolSpec pool;
    private final Subject subject;

    public StressEngine(PoolSpec pool) {
        this.pool = pool;
        subject = new Subject(pool);
    }

    @Override
    public void run(RunOptions options, Results results) throws InterruptedException {
        RaceScheduler campaign = new RaceScheduler(command -> launch(command, options), subject);
        List<RaceInfo> races = Selection.choose(options, subject, campaign::fits, results::note);
        if (subject.isUsers() && !races.isEmpty()) {
            results.note("Not checked for this pool: its worker count and its terminated hook, which cannot be seen"
                    + " from outside." + (pool.takesSizes() ? "" : " Every race ran with the pool's own sizes."));
        }
        if (!pool.isService() && !races.isEmpty()) {
            results.note(
                    "The method returns a plain Executor, so shutdown, interrupts and termination are not checked. If its threads stay alive, later samples share one executor.");
        }
        campaign.run(races, options.budget(), new RaceScheduler.Listener() {
            @Override
            public void starting(RaceInfo race, Jit jit) {
                results.progress(
                        race.name() + " (" + (races.indexOf(race) + 1) + " of " + races.size() + "), " + jit.label());
            }

            @Override
            public boolean finished(Report report) {
                Check check = checkOf(report);
                results.add(check);
                return !(options.failFast() && check.verdict() == Verdict.VIOLATED);
            }
        });
    }

    private static Exit launch(Command command, RunOptions options) throws InterruptedException {
        Path log = options.workDir().resolve(command.name() + ".log");
        ChildExit exit = new ChildJvm(command.mainClass(), log, command.limit())
                .classPath(options.classPath())
                .jvmOptions(command.jvmOptions())
                .arguments(command.arguments())
                .run();
        return new Exit(exit.status(), exit.describe(), exit.lastLines());
    }

    private Check checkOf(Report report) {
        RaceInfo race = report.race();
        Judgement judgement = report.judgement();
        List<String> repeat = new ArrayList<>(List.of(Layer.STRESS.label()));
        repeat.addAll(pool.arguments());
        repeat.addAll(List.of("--only", race.name()));
        Check.Draft check = Check.of(Layer.STRESS, race.name(), invariantsOf(report), repeat)
                .measured(report.took().toMillis() / 1e3, judgement.samples())
                .outcomes(judgement.outcomes().stream()
                        .map(row -> new Check.Outcome(row.id(), row.allowed(), row.count(), row.description()))
                        .toList())
                .notes(notesOf(report));
        return switch (judgement.kind()) {
            case PASSED -> check.passed();
            case VIOLATED ->
                check.violated(judgement.violated(), new Trace(judgement.reason(), List.of(), judgement.stacks()));
            case THIN, BROKEN ->
                report.jits().isEmpty() && !report.race().isWide()
                        ? check.inconclusive(judgement.reason()).forLackOfTime()
                        : check.inconclusive(judgement.reason());
        };
    }

    /** Those that the race declares and can judge for this pool, and any other that it happened to refute. */
    private List<String> invariantsOf(Report report) {
        Stream<String> judged = Stream.of(report.race().declared().invariants())
                .filter(name -> !(subject.isUsers() && name.equals(Invariant.TERMINATED_ONCE.label())));
        return Stream.concat(judged, report.judgement().violated().stream())
                .distinct()
                .toList();
    }

    private static List<String> notesOf(Report report) {
        List<String> notes = new ArrayList<>(List.of(report.race().description()));
        if (!report.jits().isEmpty()) {
            int jvms = report.jits().size();
            String jits = report.jits().stream().distinct().map(Jit::label).collect(joining(", "));
            notes.add("It ran in " + (jvms == 1 ? "1 JVM" : jvms + " JVMs") + ": " + jits + ".");
        }
        return notes;
    }
}
