package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;

class WeakeningsTest {
    private static final ClassFiles files = new ClassFiles(List.of());
    private static final List<Mutant> mutants = Weakenings.of(files);

    @AfterAll
    static void close() {
        files.close();
    }

    private static List<String> of(String method) {
        return mutants.stream()
                .map(Mutant::name)
                .filter(name -> name.startsWith(method + "-"))
                .map(name -> name.substring(method.length() + 1))
                .toList();
    }

    private static List<MutantResult> run(MutantsOptions options, Path dir, String... only)
            throws InterruptedException {
        Table table = new Table();
        new MutantsEngine(options).run(new RunOptions(List.of(), null, List.of(only), Shard.WHOLE, false, dir), table);
        return table.faults;
    }

    @Test
    void eachKindOfAccessLosesOneStep() {
        assertEquals(List.of("size-1-weakened-to-acquire"), of("WorkerSet.size"));
        assertEquals(List.of("first-1-weakened-to-release"), of("Waiters.link"));
        assertEquals(List.of("flag-1-weakened-to-release"), of("Worker.markIdle"));
        assertEquals(List.of("FILLED_BELOW-1-weakened-to-opaque"), of("Slots.tryFill"));
        assertEquals(List.of("SLOT-1-weakened-to-acquire", "SLOT-1-weakened-to-release"), of("Segment.fill"));
    }

    @Test
    void everyEntryOfTheSafeListNamesAMutant() {
        for (SafeWeakenings.Entry entry : SafeWeakenings.ALL) {
            assertTrue(mutants.stream().anyMatch(entry::covers), entry.names());
        }
    }

    @Test
    void aNeededOrderIsRefutedAndASpareOneIsListed(@TempDir Path dir) throws InterruptedException {
        List<MutantResult> rows = run(
                new MutantsOptions(false, true),
                dir,
                "Worker.markIdle-flag-1-weakened",
                "WorkerSet.size-size-1-weakened");
        assertEquals(
                List.of(MutantResult.Status.CAUGHT, MutantResult.Status.EQUIVALENT),
                rows.stream().map(MutantResult::status).toList());
    }

    @Test
    void theExplorerRefutesEachNamedFaultOfMemoryOrder(@TempDir Path dir) throws InterruptedException {
        String[] names = OrderMutants.ALL.stream().map(Mutant::name).toArray(String[]::new);
        List<MutantResult> rows = run(MutantsOptions.DEFAULT, dir, names);
        assertEquals(names.length, rows.size());
        for (MutantResult row : rows) {
            assertTrue(
                    row.attempts().stream()
                            .anyMatch(attempt -> String.valueOf(attempt.detail())
                                    .startsWith(row.invariant() + " refuted by memory order")),
                    row.toString());
        }
    }
}
