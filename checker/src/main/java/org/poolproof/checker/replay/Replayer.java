package org.poolproof.checker.replay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.child.OwnClassPath;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.search.Watch;
import org.poolproof.explorer.vm.Subject;

/** The real runs of one engine's counterexamples. They take turns, so that none slows another down. */
public final class Replayer {

    private final ReplayOptions options;
    private final RunOptions run;
    private int runs;
    private boolean written;

    public Replayer(ReplayOptions options, RunOptions run) {
        this.options = options;
        this.run = run;
    }

    /** For the searches of one program or scenario. */
    public Confirmation confirming(Cast cast, Classes classes, Watch watch) {
        return new Confirmation(options.replays() ? this : null, cast, classes, watch);
    }

    /** Says so if a reproducer was asked for, and there has been none to write. */
    public synchronized void conclude(Results results) {
        if (options.reproducer() != null && !written) {
            results.note("No counterexample was confirmed, so " + options.reproducer() + " was not written.");
        }
    }

    /** What came of a run, and the sentence that says where its reproducer is, if one was asked for. */
    record Outcome(Performance performance, String whereabouts) {}

    synchronized Outcome perform(Cast cast, Violation found, Subject subject, Classes classes, List<String> command)
            throws IOException, InterruptedException {
        Path folder = Files.createDirectories(run.workDir().resolve("replay-" + ++runs));
        List<Path> classPath = new ArrayList<>(found.schedule().classes().isEmpty() ? List.of() : run.classPath());
        // The code under check may include classes that come with the command, such as its pools or jcstress's results.
        if (!found.schedule().classes().stream().allMatch(classes.files()::isGiven)) {
            classPath.addAll(OwnClassPath.entries());
        }
        Path file = options.reproducer();
        String name = file == null ? "Reproducer.java" : String.valueOf(file.getFileName());
        Reproducer reproducer =
                Reproducer.of(cast, found, new Reproducer.Setting(name, command, subject, classPath, classes.files()));
        Performance performance = Performance.of(reproducer, classPath, folder);
        if (file == null || !performance.shown()) {
            return new Outcome(performance, "");
        }
        if (written) {
            return new Outcome(
                    performance,
                    " " + file + " is that of an earlier check. This one's is "
                            + folder.resolve(reproducer.className() + ".java") + ".");
        }
        Files.writeString(file, reproducer.source());
        written = true;
        return new Outcome(performance, " The reproducer is " + file + ". Run it with java.");
    }
}
