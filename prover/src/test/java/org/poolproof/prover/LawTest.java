package org.poolproof.prover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checker.prove.spec.Premise.assume;
import static org.poolproof.prover.Proofs.assertInconclusive;
import static org.poolproof.prover.Proofs.assertProved;
import static org.poolproof.prover.Proofs.assertRefuted;
import static org.poolproof.prover.Proofs.named;
import static org.poolproof.prover.Proofs.run;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.UsageException;
import org.poolproof.core.Ctl;
import org.poolproof.core.RunState;

class LawTest {
    @TempDir
    Path folder;

    /** Each holds only if the terms have the JVM's arithmetic. The premises keep the operands from being folded. */
    static final class TrueLaws {
        static boolean divisionRoundsTowardsZero(int a, int b) {
            assume(a == -7 && b == 2);
            return a / b == -3 && a % b == -1 && -a % -b == 1 && a * b == -14 && (a ^ b) == -5 && (a | b) == -5;
        }

        static boolean arithmeticWraps(int least, int minusOne) {
            assume(least == Integer.MIN_VALUE && minusOne == -1);
            return least / minusOne == least && -least == least && least + minusOne > 0 && least - 1 > 0;
        }

        static boolean shiftsUseTheLowBitsOfTheirDistance(int value, long wide, int by) {
            assume(value == -8 && wide == -8 && by == 97);
            return value << by == -16
                    && value >> by == -4
                    && value >>> by == 0x7FFFFFFC
                    && wide << by == -8L << 33
                    && wide >> by == -1
                    && wide >>> by == 0x7FFFFFFFL;
        }

        static boolean castsKeepOrDropTheSign(int value) {
            assume(value == 0x8001_8081);
            long wide = value;
            return (byte) value == -127
                    && (short) value == -32639
                    && (char) value == 0x8081
                    && wide < 0
                    && (int) (wide - (1L << 32)) == value;
        }

        static boolean jdkMethodsAndLoopsAreRead(int value, boolean flip) {
            int copy = 0;
            for (int bit = 0; bit < Integer.SIZE; bit++) {
                copy |= value & (1 << bit);
            }
            return Integer.reverseBytes(Integer.reverseBytes(flip ? ~copy : copy)) == (flip ? ~value : value);
        }

        static boolean switchesAndArraysAreRead(RunState state, int index) {
            assume(index >= 0 && index < 2);
            int[] signs = {-1, -2};
            return switch (state) {
                case RUNNING -> (state.bits() < 0) == (signs[index] < 0);
                default -> state.bits() >= 0;
            };
        }

        private TrueLaws() {}
    }

    static final class BadLaws {
        static int setting;

        static boolean incrementNeverCarries(int word) {
            assume(Ctl.runStateOf(word) == Ctl.RUNNING);
            return Ctl.runStateOf(word + 1) == Ctl.RUNNING;
        }

        static boolean throwsForSomeWords(int word) {
            return RunState.of(word) != null;
        }

        static boolean dividesByAnything(int divisor) {
            return 1 / divisor < 2;
        }

        static boolean vacuous(int word) {
            assume(Ctl.workerCountOf(word) < 0);
            return false;
        }

        static boolean usesDoubles(int word) {
            return word * 0.5 < 1e10;
        }

        static boolean readsAMutableField(int word) {
            return word == word + setting;
        }

        static boolean mayNeverEnd(int word) {
            while (word == 7) {
                Thread.onSpinWait();
            }
            return true;
        }

        static boolean loopsTooLong(int word) {
            int turns = 0;
            while (turns < word) {
                turns++;
            }
            return turns < 1000;
        }

        static boolean takesAString(String text) {
            return text != null;
        }

        private BadLaws() {}
    }

    @SuppressWarnings({"PrivateConstructorForUtilityClass", "ClassInitializationDeadlock"})
    static final class ThrowingLaws {
        static class Broken {
            static final int NEVER = Math.toIntExact(Long.MAX_VALUE);
        }

        static final class Heir extends Broken {
            static boolean yes() {
                return true;
            }
        }

        interface BrokenWithDefault {
            int NEVER = Math.toIntExact(Long.MAX_VALUE);

            default void nothing() {}
        }

        static final class Implementer implements BrokenWithDefault {}

        static boolean superclassFailsToInitialize() {
            return Heir.yes();
        }

        static boolean interfaceFailsToInitialize() {
            Object made = new Implementer();
            return made instanceof Implementer;
        }

        static boolean storesTheWrongType() {
            Object[] states = new RunState[1];
            states[0] = states.length == 1 ? "text" : null;
            return true;
        }

        static boolean asserts(int word) {
            assert word != 5;
            return true;
        }
    }

    @Test
    void lawThatThrowsOnAJvmIsRefuted() throws Exception {
        List<Check> checks = runLaws(ThrowingLaws.class);

        assertEquals(4, checks.size());
        checks.forEach(check -> assertRefuted(check, check.invariants().get(0), "Confirmed", "threw"));
    }

    private List<Check> runLaws(Class<?> laws) throws InterruptedException {
        return run(
                new ProveEngine(null, List.of(laws.getName()), null),
                Proofs.options(folder, Proofs.AMPLE, laws.getName()));
    }

    @Test
    void termsHaveTheJvmsArithmetic() throws Exception {
        List<Check> checks = runLaws(TrueLaws.class);
        assertEquals(6, checks.size());
        assertProved(checks);
    }

    @Test
    void lawThatIsFalseVacuousOrUnreadableIsNeverProved() throws Exception {
        List<Check> checks = runLaws(BadLaws.class);
        String law = "law/" + BadLaws.class.getName() + ".";
        assertRefuted(
                named(checks, law + "incrementNeverCarries"),
                "incrementNeverCarries",
                "word = -1 = 0xFFFFFFFF\n",
                "Confirmed",
                "returned false");
        assertRefuted(named(checks, law + "throwsForSomeWords"), "throwsForSomeWords", "IllegalArgumentException");
        assertRefuted(
                named(checks, law + "dividesByAnything"), "dividesByAnything", "divisor = 0", "ArithmeticException");
        assertInconclusive(named(checks, law + "vacuous"), "true vacuously");
        assertInconclusive(named(checks, law + "usesDoubles"), "at LawTest.java:");
        assertInconclusive(named(checks, law + "readsAMutableField"), "the mutable field");
        assertInconclusive(named(checks, law + "mayNeverEnd"), "may never end");
        assertInconclusive(named(checks, law + "loopsTooLong"), "a loop that neither ends");
        assertInconclusive(named(checks, law + "takesAString"), "takes a java.lang.String");
    }

    @Test
    void classWithoutLawsIsWrongUsage() {
        for (String name : List.of("no.Such", LawTest.class.getName())) {
            ProveEngine engine = new ProveEngine(null, List.of(name), null);
            UsageException refusal = assertThrows(UsageException.class, () -> run(engine, RunOptions.quick(folder)));
            assertTrue(refusal.getMessage().contains(name), refusal::getMessage);
        }
    }

    static final class WrongForOneCount {
        public static int ctlOf(int runState, int workerCount) {
            return runState | (workerCount == 12345 ? 0 : workerCount);
        }

        private WrongForOneCount() {}
    }

    static final class NarrowCount {
        public static final int COUNT_BITS = 28;

        public static int workerCountOf(int word) {
            return word & ((1 << COUNT_BITS) - 1);
        }

        private NarrowCount() {}
    }

    @Test
    void editedPackingIsRefutedOnTheEditedClass() throws Exception {
        Edits.graft(folder, Ctl.class, WrongForOneCount.class);
        List<Check> checks = run(folder, "law/unpackingUndoesPacking", "law/packingEqualsTheJdks");
        assertEquals(2, checks.size());
        checks.forEach(check -> assertRefuted(check, "word-layout", "count = 12345", "Confirmed"));
    }

    @Test
    void editedConstantIsSeenThoughTheCompilerCopiesConstants() throws Exception {
        Edits.graft(folder, Ctl.class, NarrowCount.class);
        List<Check> checks = run(folder, "EqualTheJdks", "unpackingEqualsTheJdks");
        assertRefuted(named(checks, "law/constantsEqualTheJdks"), "word-layout");
        assertRefuted(named(checks, "law/unpackingEqualsTheJdks"), "word-layout");
    }
}
