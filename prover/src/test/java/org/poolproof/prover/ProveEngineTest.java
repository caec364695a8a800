package org.poolproof.prover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.prover.Proofs.assertInconclusive;
import static org.poolproof.prover.Proofs.assertProved;
import static org.poolproof.prover.Proofs.named;
import static org.poolproof.prover.Proofs.run;

import com.microsoft.z3.Context;
import com.microsoft.z3.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import org.poolproof.core.Ctl;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.smt.Z3;
import org.poolproof.prover.symbolic.Formula;

class ProveEngineTest {
    @TempDir
    Path folder;

    @Test
    void shippedCoreIsProvedAndEachExportedObligationStandsAlone() throws Exception {
        Path smt = folder.resolve("smt files");
        List<Check> checks = run(new ProveEngine(smt, List.of(), null), Proofs.options(folder, Proofs.AMPLE));
        assertProved(checks);
        for (String invariant :
                List.of("forward-only", "within-bound", "keeps-core", "count-exact", "terminated-once")) {
            assertTrue(
                    named(checks, "induction/" + invariant).notes().toString().contains("Assumed: "));
        }
        assertTrue(Files.exists(smt.resolve("law.packingEqualsTheJdks.premises.smt2")));
        assertTrue(Files.exists(smt.resolve("write.tryReserve.contract.smt2")));
        assertTrue(Files.size(smt.resolve("worker.views")) > 0);
        try (Stream<Path> files = Files.list(smt);
                Context z3 = new Context()) {
            for (Path file :
                    files.filter(one -> one.toString().endsWith(".smt2")).toList()) {
                var solver = z3.mkSimpleSolver();
                solver.fromString(Files.readString(file));
                Status expected =
                        Files.readString(file).startsWith("; expect sat") ? Status.SATISFIABLE : Status.UNSATISFIABLE;
                assertEquals(expected, solver.check(), file::toString);
            }
        }
    }

    @Test
    void everyWriteSiteOfCoreIsCovered() throws Exception {
        Check coverage = named(run(folder, "write-sites"), "write-sites");
        assertProved(List.of(coverage));
        try (ClassFiles files = new ClassFiles(List.of())) {
            long callsButGet = new Codebase(files, List.of())
                    .type(Codebase.ATOMIC_CTL).methods.stream()
                            .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                            .filter(instruction -> instruction instanceof MethodInsnNode call
                                    && call.owner.equals(Codebase.ATOMIC_INT)
                                    && !List.of("get", "<init>").contains(call.name))
                            .count();
            assertEquals(callsButGet, coverage.count());
        }
    }

    @Test
    void failFastStopsAtTheFirstViolation() throws Exception {
        Edits.graft(folder, Ctl.class, LawTest.NarrowCount.class);
        List<Check> checks = run(
                new ProveEngine(), new RunOptions(List.of(folder), Proofs.AMPLE, List.of(), Shard.WHOLE, true, folder));
        assertEquals(
                List.of(Verdict.VIOLATED), checks.stream().map(Check::verdict).toList());
    }

    @Test
    void unreadableClassLeavesWhatRestsOnItInconclusive() throws Exception {
        try (ClassFiles files = new ClassFiles(List.of())) {
            Path file = folder.resolve(Codebase.ATOMIC_CTL + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, Arrays.copyOf(files.find(Codebase.ATOMIC_CTL), 200));
        }
        List<Check> checks = run(folder, "write", "induction");
        assertEquals(13, checks.size());
        checks.forEach(check -> assertInconclusive(check, "cannot read the bytecode of org.poolproof.core.AtomicCtl"));
    }

    @Test
    void spentBudgetIsInconclusive() throws Exception {
        List<Check> checks = run(new ProveEngine(), Proofs.options(folder, Duration.ZERO, "forward-only"));
        assertInconclusive(named(checks, "induction/forward-only"), "the time budget ran out");
    }

    @Test
    void solverTimeOutIsUndecided() {
        // This identity of 64-bit products is far beyond a solver that works bit by bit.
        Formula formula = new Formula("""
                (distinct (bvmul long0 long1)
                    (bvadd (bvmul (bvand long0 long1) (bvor long0 long1))
                           (bvmul (bvand long0 (bvnot long1)) (bvand (bvnot long0) long1))))
                """);
        try (Z3 z3 = new Z3()) {
            Inconclusive timeOut =
                    assertThrows(Inconclusive.class, () -> z3.solve("it", formula, Duration.ofMillis(50)));
            assertTrue(timeOut.reason().contains("did not decide it within its time limit"), timeOut::reason);
        }
    }

    @Test
    void platformWithoutZ3MakesEveryCheckInconclusive() throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dos.arch=s390x",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        PrintVerdicts.class.getName())
                .redirectErrorStream(true)
                .start();
        List<String> lines = child.inputReader().lines().toList();

        assertEquals(0, child.waitFor(), lines::toString);
        List<String> verdicts =
                lines.stream().filter(line -> line.startsWith("> ")).toList();
        assertTrue(verdicts.size() > 20, lines::toString);
        verdicts.forEach(
                line -> assertTrue(line.startsWith("> INCONCLUSIVE Z3 does not load") && line.contains("s390x"), line));
    }

    @Test
    void interruptEndsTheRun() {
        Thread.currentThread().interrupt();
        assertThrows(InterruptedException.class, () -> run(folder));
    }

    @Test
    void smtFolderThatIsAFileIsWrongUsage() throws Exception {
        ProveEngine engine = new ProveEngine(Files.createFile(folder.resolve("taken")), List.of(), null);
        UsageException refusal = assertThrows(UsageException.class, () -> run(engine, RunOptions.quick(folder)));
        assertTrue(refusal.getMessage().startsWith("--smt: cannot write"));
    }

    public static final class PrintVerdicts {
        public static void main(String[] arguments) throws InterruptedException {
            new ProveEngine()
                    .run(
                            RunOptions.quick(Path.of(".")),
                            check -> System.out.println("> " + check.verdict() + " " + check.reason()));
        }

        private PrintVerdicts() {}
    }
}
