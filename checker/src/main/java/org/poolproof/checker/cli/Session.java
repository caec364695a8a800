package org.poolproof.checker.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.report.Gap;
import org.poolproof.checker.report.LiveReport;
import org.poolproof.checker.report.ReportFiles;
import org.poolproof.checker.report.Run;
import org.poolproof.checker.report.RunPart;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.StateGraph;
import org.poolproof.checks.run.Deadline;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;

/** Runs stages one after another, and keeps the terminal and the report files in step with what they find. */
final class Session {
    private final Request request;
    private final List<Stage> stages;
    private final Terminal terminal;
    private final Deadline deadline;
    private final RunPart part;
    private final String code;

    // Guarded by this: engines add from any thread, and the report's thread reads.
    private final List<Check> checks = new ArrayList<>();
    private final List<MutantResult> faults = new ArrayList<>();
    private final Set<Run.Note> notes = new LinkedHashSet<>();
    private final List<Gap> gaps = new ArrayList<>();
    private @Nullable StateGraph graph;
    private int stagesDone;

    Session(Request request, List<Stage> stages, Terminal terminal) {
        this.request = request;
        this.stages = stages;
        this.terminal = terminal;
        deadline = Deadline.after(request.budget());
        code = request.classPath().fingerprint();
        part = new RunPart(
                request.command(),
                request.classPath().absolute(),
                stages.stream().map(Stage::layer).filter(Objects::nonNull).toList(),
                request.only(),
                request.shard(),
                RunPart.Machine.current(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                0,
                false);
    }

    /** Runs every stage and returns the exit status. */
    int run() throws IOException, InterruptedException {
        ReportFiles files = ReportFiles.in(request.out());
        if (request.ignoresClassPath()) {
            note(new Run.Note(
                    null,
                    "Nothing on --class-path was checked: it replaces no class of org.poolproof, and no other"
                            + " option names a class."));
        }
        try (LiveReport report = LiveReport.start(files, this::snapshot)) {
            for (int next = 0; next < stages.size(); next++) {
                Stage stage = stages.get(next);
                runStage(new Sink(stage, share(next), report), files.workDir(stage.label()));
                stageDone();
                report.changed();
            }
        }
        refuseIdleFilter();
        Run run = snapshot();
        terminal.conclude(run, files.page());
        return run.status().exitStatus();
    }

    /** The stage's part of what is left of the budget, so that what one layer leaves goes to those after it. */
    private @Nullable Duration share(int stage) {
        return request.budget() == null || stages.size() == 1
                ? request.budget()
                : deadline.share(stages.subList(stage, stages.size()), Stage::weight);
    }

    private void runStage(Sink sink, Path workDir) throws IOException, InterruptedException {
        if (sink.share != null && sink.share.toMillis() <= 0) {
            gap(Gap.skipped(part, sink.stage.layer()));
            return;
        }
        sink.progress("starting");
        RunOptions options = new RunOptions(
                request.classPath().entries(), sink.share, request.only(), request.shard(), false, workDir);
        try {
            sink.stage.engine().get().run(options, sink);
        } catch (UsageException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            StringWriter stack = new StringWriter();
            e.printStackTrace(new PrintWriter(stack));
            Path log = Files.writeString(workDir.resolve("failure.log"), stack.toString());
            gap(Gap.of(
                    part,
                    sink.stage.layer(),
                    "failed",
                    "the engine failed with " + e + "; the stack trace is in " + log));
        }
        // An engine may answer an interrupt by returning early, which must not look like its end.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    private synchronized void stageDone() {
        stagesDone++;
    }

    private synchronized void gap(Gap gap) {
        gaps.add(gap);
    }

    private synchronized void note(Run.Note note) {
        if (notes.add(note)) {
            terminal.note(note.text());
        }
    }

    private synchronized void refuseIdleFilter() {
        if (checks.isEmpty()
                && faults.isEmpty()
                && gaps.isEmpty()
                && !request.only().isEmpty()
                && isWhole()) {
            throw new UsageException("--only '" + String.join("', '", request.only()) + "' matches no check of "
                    + request.name() + "; a run without --only prints the names");
        }
    }

    private boolean isWhole() {
        return request.shard().equals(Shard.WHOLE);
    }

    private synchronized Run snapshot() {
        boolean finished = stagesDone == stages.size();
        RunPart now = part.after(deadline.secondsSpent(), finished);
        List<Gap> known = new ArrayList<>(gaps);
        for (Stage stage : stages.subList(stagesDone, stages.size())) {
            known.add(Gap.of(part, stage.layer(), "unfinished", "the run was stopped here, or is still going"));
        }
        Run run = Gap.mark(
                new Run(Installation.version(), code, List.of(now), List.copyOf(notes), checks, faults, graph), known);
        return finished ? Gap.mark(run, Gap.silences(run, now, isWhole())) : run;
    }

    /** Where one stage's engine sends its results. */
    private final class Sink implements Results {
        final Stage stage;
        final @Nullable Duration share;
        private final LiveReport report;

        Sink(Stage stage, @Nullable Duration share, LiveReport report) {
            this.stage = stage;
            this.share = share;
            this.report = report;
        }

        @Override
        public void add(Check found) {
            Check check = found.withRepeat(request.complete(found.repeat(), share));
            synchronized (Session.this) {
                checks.add(check);
            }
            report.changed();
            terminal.check(check, stages.size() > 1);
        }

        @Override
        public void fault(MutantResult found) {
            MutantResult fault = found.withRepeat(request.complete(found.repeat(), share));
            synchronized (Session.this) {
                faults.add(fault);
            }
            report.changed();
            terminal.fault(fault);
        }

        @Override
        public void graph(StateGraph found) {
            synchronized (Session.this) {
                graph = found;
            }
        }

        @Override
        public void progress(String status) {
            terminal.progress(stage.label(), status);
        }

        @Override
        public void note(String sentence) {
            Session.this.note(new Run.Note(stage.layer(), sentence));
            report.changed();
        }
    }
}
