package org.poolproof.checker.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checks.result.Layer.EXPLORE;
import static org.poolproof.checks.result.Layer.PROVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;

class MergeTest {
    @TempDir
    Path folder;

    /** Writes a shard of a run of two layers, with one passed check in each of {@code checked}. */
    private Path shard(String which, boolean finished, Layer... checked) {
        RunPart part = Samples.part(Shard.parse(which), finished, PROVE, EXPLORE);
        Run run = Samples.run(
                part,
                Stream.of(checked)
                        .map(layer -> Samples.draft(layer, which, "one-fate").passed())
                        .toArray(Check[]::new));
        return store(which.replace('/', '-'), Gap.mark(run, Gap.silences(run, part, false)));
    }

    private Path store(String name, Run run) {
        ReportFiles.in(folder.resolve(name)).write(run);
        return folder.resolve(name);
    }

    private static Run merge(Path... folders) {
        return Merge.of(List.of(folders));
    }

    @Test
    void allShardsMakeAPassEvenIfNothingFellToOne() {
        Run run = merge(shard("2/3", true, EXPLORE), shard("3/3", true), shard("1/3", true, PROVE, EXPLORE));
        assertEquals(Status.PASSED, run.status());
        assertEquals(
                List.of("1/3", "1/3", "2/3"),
                run.checks().stream().map(Check::name).toList());
    }

    @Test
    void missingShardIsInconclusiveUntilItIsSupplied() {
        Run run = merge(shard("1/2", true, PROVE, EXPLORE), folder.resolve("never uploaded"));
        assertEquals(Status.INCONCLUSIVE, run.status());
        assertEquals(List.of("verify", "--shard", "2/2"), run.checks().get(2).repeat());
        assertEquals(
                Status.PASSED,
                merge(store("joined", run), shard("2/2", true, PROVE)).status());
    }

    @Test
    void unfinishedShardIsInconclusive() {
        assertEquals(
                Status.INCONCLUSIVE,
                merge(shard("1/2", true, PROVE, EXPLORE), shard("2/2", false, PROVE))
                        .status());
    }

    @Test
    void layerThatNoShardCheckedIsInconclusive() {
        assertEquals(
                Status.INCONCLUSIVE,
                merge(shard("1/2", true, PROVE), shard("2/2", true, PROVE)).status());
    }

    @Test
    void folderThatNoMissingShardExplainsIsAMistake() {
        assertThrows(UsageException.class, () -> merge(shard("1/1", true, PROVE, EXPLORE), folder.resolve("typo")));
    }

    @Test
    void plantedFaultsJoinTheChecksOfTheSameCode() {
        List<MutantResult.Attempt> missed = Stream.of(Layer.values())
                .map(layer -> new MutantResult.Attempt(layer, MutantResult.Status.SURVIVED, 1, null))
                .toList();
        Run mutants = Samples.run(Samples.part(Shard.WHOLE, true))
                .with(List.of(), List.of(new MutantResult("f", "", null, missed, null, List.of())));
        Run run = merge(store("mutants", mutants), shard("1/1", true, PROVE, EXPLORE));
        assertEquals(Status.VIOLATED, run.status());
        assertEquals(2, run.checks().size());
    }

    @ParameterizedTest
    @CsvSource({
        "0badc0de, 12345678, fingerprint",
        "0.1.0, 0.2.0, version",
        "17.0.15, 25.0.3, Java release",
        "verify, explore, the command",
        "'\"count\": 2', '\"count\": 3', number of shards",
        "'\"index\": 2', '\"index\": 1', both hold shard 1/2"
    })
    void shardOfAnotherRunIsRefused(String ours, String theirs, String expected) throws IOException {
        Path other = shard("2/2", true, PROVE).resolve("results.json");
        Files.writeString(other, Files.readString(other).replace(ours, theirs));
        String message = assertThrows(UsageException.class, () -> merge(shard("1/2", true, EXPLORE), other))
                .getMessage();
        assertTrue(message.contains(expected), message);
    }
}
