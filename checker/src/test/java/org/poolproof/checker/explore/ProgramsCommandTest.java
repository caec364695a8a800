package org.poolproof.checker.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Mode;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.Signal;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.poolproof.checker.cli.Main;
import org.poolproof.explorer.Explore;

/** {@code explore --program} and {@code explore --jcstress}. */
public class ProgramsCommandTest {
    @TempDir
    Path dir;

    /** Two halves in one long. */
    public static class Packed {
        public static void loses() throws InterruptedException {
            AtomicLong halves = new AtomicLong();
            Thread high = new Thread(() -> halves.set(halves.get() + (1L << 32)));
            high.start();
            halves.incrementAndGet();
            high.join();
            assert halves.get() == (1L << 32) + 1 : "an update of the low half is lost";
        }

        public static void keeps() {
            Explore.outcome(System.getProperty("mode"), Runtime.getRuntime().availableProcessors());
        }
    }

    @JCStressTest
    @Outcome(id = "[23]", expect = ACCEPTABLE, desc = "At most one update is lost.")
    @State
    public static class ThreeActors {
        private int count;

        @Actor
        public void one() {
            count++;
        }

        @Actor
        public void two() {
            count++;
        }

        @Actor
        public void three() {
            count++;
        }

        @Arbiter
        public void total(I_Result result) {
            result.r1 = count;
        }
    }

    @JCStressTest(Mode.Termination)
    @Outcome(id = "TERMINATED", expect = ACCEPTABLE)
    @Outcome(id = "STALE", expect = FORBIDDEN)
    @State
    public static class LostSignal {
        @Actor
        @SuppressWarnings("WaitNotInLoop") // That is the fault.
        public synchronized void sleeper() throws InterruptedException {
            wait();
        }

        @Signal
        public synchronized void waker() {
            notifyAll();
        }
    }

    @JCStressTest(Mode.Termination)
    @Outcome(
            id = {"TERMINATED", "ERROR"},
            expect = ACCEPTABLE)
    @State
    public static class MayThrow {
        volatile boolean closed;

        @Actor
        public void user() {
            if (closed) {
                throw new IllegalStateException();
            }
        }

        @Signal
        public void closer() {
            closed = true;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --program @.Packed#loses                                   | 1 | java.lang.AssertionError: an update of the low half is lost
            --program @.Packed#loses                                   | 1 | writes halves = 4294967296 (0x100000000) lambda in Packed.loses ProgramsCommandTest.java:
            --program @.Packed                                         | 1 | 2 checks: 1 passed, 1 violated
            --program @.Packed#keeps --property mode=on --processors 8 | 0 | on, 8
            --program @.Packed#keeps --no-models                       | 0 | Memory model:
            --program @.Packed#loses --max-states 2                    | 3 | --max-states
            --program @.Packed#missing                                 | 2 | declares no method 'missing'
            --program no.Such                                          | 2 | was not found
            --program @.Packed --pool jdk                              | 2 | do not go with
            --jcstress @.ThreeActors                                   | 1 | the outcome 1 can be reached
            --jcstress @.ThreeActors                                   | 1 | 1 undeclared 2 acceptable
            --jcstress @.LostSignal                                    | 1 | the outcome STALE can be reached
            --jcstress @.MayThrow                                      | 0 | ERROR
            --jcstress @                                               | 1 | 3 checks: 1 passed, 2 violated
            --jcstress @.Packed                                        | 2 | is not marked @JCStressTest
            --jcstress org.poolproof.stress.wide.ReserveReleaseAndAdvance     | 0 | exhausted
            --jcstress org.poolproof.stress.wide.QueueTwoTakersAndAProducer   | 0 | A, B acceptable
            --jcstress org.poolproof.stress.wide.TwoSubmittersAgainstShutdown | 0 | rejected, rejected acceptable
            """)
    void commandEndsWithItsStatusAndItsReason(String options, int status, String words) {
        List<String> arguments = new ArrayList<>(List.of("explore", "--out", dir.toString()));
        arguments.addAll(List.of(
                options.replace("@", ProgramsCommandTest.class.getName()).split(" +", -1)));
        StringWriter output = new StringWriter();
        int actual = Main.run(arguments, new PrintWriter(output, true), new PrintWriter(output, true));
        assertEquals(status, actual, output::toString);
        assertTrue(output.toString().replaceAll("\\s+", " ").contains(words), output::toString);
    }
}
