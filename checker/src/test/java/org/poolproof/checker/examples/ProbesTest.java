package org.poolproof.checker.examples;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbesTest {
    private static final String WORD =
            " --word org.poolproof.checker.examples.Probes.Small#word --word-layout state=0..1,count=2..9 --word-states OPEN=0,CLOSED=1,ENDED=2";

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sound --submitters 1 --tasks 2                                      | 0 | exhausted
            sound --only another                                                | 0 | exhausted
            sound --only await                                                  | 0 | exhausted
            diesOfAnError --submitters 1 --tasks 2 --shutdown none              | 1 | throws TaskError
            stopsAtAnyInterrupt --submitters 1 --tasks 2 --shutdown none        | 1 | sets its own interrupt flag
            locksOutItsOwnTasks --only another                                  | 1 | never gets out of that call
            wakesOneWaiter --only await                                         | 1 | is never woken
            wakesOnlyForTheFirst --only long                                    | 1 | beside a sleeping worker
            terminatesEarly --submitters 1                                      | 1 | awaitTermination
            saysItHasTerminated --only shutdownNow                              | 1 | isTerminated is true while
            deniesItsShutdown --only against                                    | 1 | isShutdown is false after
            wakesTheOnlooker --only awaits                                      | 1 | every worker sleeps
            direct                                                              | 0 | exhausted
            losesWhatTheHandlerQueued --submitters 1 --tasks 2 --shutdown none  | 1 | an accepted task is lost
            rejectsEverything --submitters 1                                    | 3 | no task ran
            threadForEach                                                       | 0 | exhausted
            threadForEach --shutdown now                                        | 2 | a plain Executor
            viewOfASharedPool --submitters 1                                    | 0 | exhausted
            pollsWithSleep --submitters 1 --shutdown none                       | 0 | exhausted
            sound --submitters 1 --require forward-only                         | 3 | required to check forward-only
            sound --submitters 1 --require sideways                             | 2 | --require takes forward-only,
            sound --submitters 1 --word-layout state=0..1,count=1..9            | 2 | need --word
            sound --submitters 1 --invariant org.poolproof.checker.examples.Probes#isSmall | 3 | a max size that the pool does not tell
            """)
    void poolGetsItsVerdict(String pool, int status, String words) {
        Outcome.of("Probes#" + pool, dir).expect(status, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sound   | 0 | exhausted
            reopens | 1 | the state goes from CLOSED to OPEN
            """)
    void declaredWordIsChecked(String pool, int status, String words) {
        Outcome.of("Probes#" + pool + " --submitters 1 --require forward-only" + WORD, dir)
                .expect(status, words);
    }
}
