package org.poolproof.stress.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jcstress.annotations.Description;
import org.poolproof.stress.gate.Judgement;
import org.poolproof.stress.gate.Judgement.Kind;
import org.poolproof.stress.gate.RaceInfo;
import org.poolproof.stress.pool.ExecuteAgainstShutdown;
import org.poolproof.stress.rig.Race;
import org.poolproof.stress.rig.Scope;
import org.poolproof.stress.rig.Subject;
import org.poolproof.stress.word.TwoReservationsAtTheBound;

/**
 * The real races, in real JVMs, on twins of the shipped classes that have one line broken. A twin yields inside its
 * window, so that it is caught on a loaded machine too.
 */
class BrokenTwinTest {
    private static final int ATTEMPTS = 30;

    @TempDir
    Path folder;

    @Test
    void wordWhoseIncrementIsNoCasIsCaught() throws Exception {
        compileTwin(
                "AtomicCtl.java",
                "if (word.compareAndSet(seen, seen + 1)) {",
                "if (Math.random() < 0.001) Thread.yield(); word.set(seen + 1); {");
        assertCaught(TwoReservationsAtTheBound.class, "count-exact");
    }

    @Test
    void poolThatDoesNotReadTheWordAgainAfterItsOfferIsCaught() throws Exception {
        compileTwin("protocol/Protocol.java", "if (runStateOf(word) == RUNNING && queue.offer(task)) {", """
                if (runStateOf(word) == RUNNING) {
                    Thread.yield();
                    queue.offer(task);
                    lifecycle.tryAddWorker(null, 1, RunState.SHUTDOWN);
                    if (task != null) return Attempt.SUCCEEDED;
                """);
        assertCaught(ExecuteAgainstShutdown.class, "one-fate");
    }

    /** What a build leaves if jcstress's annotation processor did not run. */
    @Description("A race for which no runner was generated.")
    @Race(
            scope = Scope.PART,
            invariants = "count-exact",
            sides = {"a", "b"})
    static class NeverGenerated {}

    @Test
    void raceThatWasNeverGeneratedIsNoPass() throws InterruptedException {
        Judgement judgement = run(NeverGenerated.class);
        assertEquals(Kind.BROKEN, judgement.kind());
        assertTrue(judgement.reason().contains("NeverGenerated_jcstress"), judgement.reason());
    }

    private void compileTwin(String file, String line, String broken) throws IOException {
        Path original = Path.of("../core/src/main/java/org/poolproof/core", file);
        String source = Files.readString(original);
        assertTrue(source.contains(line), "the twin no longer applies to " + original);
        Path twin = Files.writeString(folder.resolve(original.getFileName()), source.replace(line, broken));
        String[] arguments = {
            "-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path"), twin.toString()
        };
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments));
    }

    private void assertCaught(Class<?> race, String invariant) throws InterruptedException {
        Judgement judgement = run(race);
        for (int attempt = 1; attempt < ATTEMPTS && judgement.kind() != Kind.VIOLATED; attempt++) {
            judgement = run(race);
        }
        assertTrue(judgement.violated().contains(invariant), judgement.toString());
    }

    private Judgement run(Class<?> race) throws InterruptedException {
        List<Report> reports = new ArrayList<>();
        new RaceScheduler(new PlainLauncher(folder), Subject.POOLPROOF)
                .run(List.of(new RaceInfo(race)), null, reports::add);
        return reports.get(0).judgement();
    }
}
