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
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.stress.pool.ExecuteAgainstShutdown;
import org.poolproof.stress.rig.RaceSpec;
import org.poolproof.stress.rig.Scope;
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
    @RaceSpec(
            scope = Scope.PART,
            invariants = "count-exact",
            sides = {"a", "b"})
    static class NeverGenerated {}

    @Test
    void raceThatWasNeverGeneratedIsNoPass() throws InterruptedException {
        Check check = run(NeverGenerated.class);
        assertEquals(Verdict.INCONCLUSIVE, check.verdict());
        assertTrue(check.reason().contains("NeverGenerated_jcstress"), check.reason());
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
        Check check = run(race);
        for (int attempt = 1; attempt < ATTEMPTS && check.verdict() != Verdict.VIOLATED; attempt++) {
            check = run(race);
        }
        assertTrue(check.violated().contains(invariant), check.toString());
    }

    private Check run(Class<?> race) throws InterruptedException {
        List<Check> checks = new ArrayList<>();
        RunOptions options = new RunOptions(List.of(folder), null, List.of(), Shard.WHOLE, false, folder);
        new StressEngine(PoolSpec.POOLPROOF).scheduler(options, checks::add).run(List.of(new RaceInfo(race)));
        return checks.get(0);
    }
}
