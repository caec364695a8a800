package org.poolproof.checker.mutants;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.checker.mutants.CallEdits.call;
import static org.poolproof.checker.mutants.Targets.POOL_HOST;
import static org.poolproof.checker.mutants.Targets.SEGMENT;
import static org.poolproof.checker.mutants.Targets.WAITERS;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checker.explore.programs.HostContract.Clause;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.checks.result.Verdict;

/** The checks of what the prover assumes of a host can fail. */
class HostContractTest {
    private record Breach(String host, Edit edit, String seen) {}

    private static Breach breachOf(Clause clause) {
        return switch (clause) {
            case CALLS_ARE_ATOMIC ->
                new Breach(
                        "default queue",
                        call(SEGMENT, "take", "compareAndSet").answers(true),
                        "no order of them gives");
            case A_WAIT_SLEEPS_ONLY_ON_AN_EMPTY_QUEUE ->
                new Breach("default queue", call(WAITERS, "handOn", "signal").dropped(), "sleeps beside a task");
            case A_WAIT_ENDS_AT_AN_INTERRUPT ->
                new Breach("default queue", HostContractTest::swallowInterrupts, "sleeps through an interrupt");
            case A_CALL_THAT_THROWS_MOVES_NO_TASK ->
                new Breach(
                        "default queue", call(WAITERS, "handOn", "hasSleepers").allocatesFirst(), "has moved a task");
            case TAKE_BACK_AND_WAKE_DO_NOT_THROW ->
                new Breach(
                        "blocking submit",
                        call(POOL_HOST, "wakeSubmitters", "wake").allocatesFirst(),
                        "throws an unexpected");
            case A_DRAIN_ENDS_ON_AN_EMPTY_QUEUE ->
                new Breach("default queue", call(POOL_HOST, "drain", "add").answers(true), "a drain loses a task");
        };
    }

    /** A wait clears the flag, and goes on. */
    private static void swallowInterrupts(Workbench bench) {
        for (MethodNode method : bench.edit(WAITERS).methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (method.name.equals("throwIfInterrupted") && instruction.getOpcode() == Opcodes.ATHROW) {
                    method.instructions.set(instruction, new InsnNode(Opcodes.RETURN));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aHostThatBreaksAClauseFailsItsCheck(Clause clause, @TempDir Path dir) throws InterruptedException {
        Breach breach = breachOf(clause);
        String name =
                breach.host() + ": " + clause.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        MutatedClasses planted = Mutant.named("breach")
                .by(breach.edit())
                .breaks(GeneralProperty.AS_DOCUMENTED)
                .plant(List.of(), dir);

        List<Check> checks = new Runner(CheckSelection::engine, null)
                .run(CheckSelection.explored("host contract (" + name), planted.classPath(), dir);

        assertEquals(
                List.of(Verdict.VIOLATED), checks.stream().map(Check::verdict).toList(), checks::toString);
        assertTrue(
                checks.get(0).trace().summary().contains(breach.seen()),
                checks.get(0).trace()::summary);
    }
}
