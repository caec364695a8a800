package org.poolproof.checker.examples;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code explore --pool} on the shipped examples, and on pools in each of the styles that the manual lists. */
class UserPoolsTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GrowFirst#forced --submitters 1 --tasks 2 --shutdown none          | 1 | task B is queued, and no worker is left
            GrowFirst#builtIn --submitters 1 --tasks 2 --shutdown none         | 0 | exhausted
            BlockWhenFull#handlerPuts --submitters 1 --tasks 3 --shutdown now  | 1 | task C is queued in a pool that has terminated
            BlockWhenFull#builtIn --submitters 2 --shutdown now                | 0 | exhausted
            Metered#create --submitters 1 --tasks 3 --max 1 --shutdown none    | 0 | exhausted
            Metered#create --submitters 1 --max 1                              | 0 | exhausted
            """)
    void shippedExampleGetsTheVerdictThatItsCommentGives(String pool, int status, String words) {
        Outcome.of(pool, dir).expect(status, words);
    }

    @ParameterizedTest
    @CsvSource({
        "callerRuns", "discard", "discardOldest", "ourDiscardOldest", "ownException", "spareThread", "deadLetters",
        "growsItself", "lastInFirstOut", "transferring", "countingHandOff", "byPriority", "withPermits", "tracking",
        "prestarted", "jdkCached", "ourScheduled"
    })
    void soundPoolPassesWhenItIsFilled(String style) {
        Outcome.of("Styles#" + style + " --submitters 1 --tasks 3 --shutdown none", dir)
                .expect(0, "exhausted");
    }

    @ParameterizedTest
    @CsvSource({
        "fromAStaticField",
        "jdkSingle",
        "ourSingle",
        "ourFixed",
        "ourCached",
        "ourJdkView",
        "callerRuns",
        "spareThread",
        "logging",
        "fromScratch"
    })
    void soundPoolPassesAcrossAShutdown(String style) {
        Outcome.of("Styles#" + style + " --submitters 1", dir).expect(0, "exhausted");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Styles#answersUnderAMonitor --shutdown both                  | 0 | exhausted
            Styles#throughFutures --tasks 2 --shutdown now               | 0 | exhausted
            Styles#ownFactory --tasks 2 --shutdown none --thread-failures 2 | 0 | exhausted
            Styles#jdkFixed --tasks 2 --shutdown none --thread-failures 1 | 1 | the thread factory throws
            Styles#jdkFixed --shutdown none --resize 1,2                 | 0 | exhausted
            Styles#jdkFixed --core-timeout                               | 3 | without a keep-alive time
            Mistakes#runsAndThrows --tasks 3 --shutdown none             | 1 | task C is run, and then rejected too
            Mistakes#overflowsForEver --tasks 3 --shutdown none          | 1 | task C is queued, and every worker sleeps
            Mistakes#queueForgets --tasks 3 --shutdown none              | 1 | an accepted task is lost
            Mistakes#leaksPermits --tasks 2 --shutdown none              | 1 | a call of the pool never returns
            Mistakes#retriesSlowTasks --shutdown none                    | 1 | task A is run, and then run too
            Mistakes#requeuesAfterShutdown                               | 1 | never-stranded
            Mistakes#keepsTheBacklog --tasks 2 --shutdown now            | 1 | an accepted task is lost
            Mistakes#awaitsOnlyTheShutdown --shutdown graceful           | 1 | true before the pool has terminated
            Mistakes#pollsForEver                                        | 1 | can repeat for ever
            Mistakes#returnsNull                                         | 3 | returns a pool for these sizes
            Mistakes#needsAQueue --queue 0                               | 3 | throws java.lang.IllegalArgumentException
            """)
    void scenarioOfOneSubmitterEndsWithItsStatusAndItsReason(String pool, int status, String words) {
        Outcome.of(pool + " --submitters 1", dir).expect(status, words);
    }

    @Test
    void poolThatCannotBeFollowedGetsTheCallTheLineAndWhatToTry() {
        Outcome outcome = Outcome.of("Mistakes#readsAFile --submitters 1", dir);
        outcome.expect(3, "inside java.io.File.");
        outcome.expect(3, "at Mistakes.java:");
        outcome.expect(3, "'poolproof stress'");
    }

    @Test
    void reportSaysWhatWasNotChecked() throws IOException {
        Outcome.of("Styles#fromScratch --submitters 1", dir).expect(0, "exhausted");
        String results = Files.readString(dir.resolve("results.json"));
        assertTrue(results.contains("has no ctl word: forward-only, count-exact"), results);
        assertTrue(results.contains("hook: terminated-once"), results);
    }

    @Test
    void matrixLeavesOutSizesThatTheMethodRefusesAndSaysSo() {
        Outcome.of("Mistakes#needsAQueue --shard 1/20", dir).expect(0, "for them: core=0 max=1 queue=0");
    }
}
