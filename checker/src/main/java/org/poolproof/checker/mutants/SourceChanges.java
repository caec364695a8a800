package org.poolproof.checker.mutants;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.MutationIdentifier;

/**
 * Turns PIT's changes of bytecode into changes that could be made in the source. The compiler's copies of a {@code
 * finally} block change together, the methods that it writes for enums and records are left alone, and to replace
 * {@code return true} by {@code return true} is no change.
 */
final class SourceChanges {
    /** The instruction that pushes the constant which a mutator makes a method return. */
    private static final Map<String, Integer> RETURNED_CONSTANT = Map.of(
            "BooleanTrueReturnValsMutator", Opcodes.ICONST_1,
            "BooleanFalseReturnValsMutator", Opcodes.ICONST_0,
            "PrimitiveReturnsMutator", Opcodes.ICONST_0,
            "NullReturnValsMutator", Opcodes.ACONST_NULL);

    private static final Map<String, List<String>> WRITTEN_BY_THE_COMPILER = Map.of(
            "java/lang/Enum", List.of("values", "valueOf"),
            "java/lang/Record", List.of("equals", "hashCode", "toString"));

    private SourceChanges() {}

    /** By method name, and within a method in the order of its code. */
    static List<MutationDetails> among(List<MutationDetails> found, ClassNode owner) {
        List<MutationDetails> changes = new ArrayList<>();
        for (MethodNode method : owner.methods) {
            if (WRITTEN_BY_THE_COMPILER.getOrDefault(owner.superName, List.of()).contains(method.name)) {
                continue;
            }
            found.stream()
                    .filter(details -> details.getMethod().equals(method.name)
                            && details.getId().getLocation().getMethodDesc().equals(method.desc))
                    .filter(details -> !returnsWhatItDid(details, owner, method))
                    .collect(groupingBy(
                            details -> details.getLineNumber() + details.getDescription(),
                            LinkedHashMap::new,
                            toList()))
                    .values()
                    .forEach(alike -> changes.addAll(joinCopies(alike, method)));
        }
        changes.sort(Comparator.comparing(MutationDetails::getMethod).thenComparing(MutationDetails::getFirstIndex));
        return changes;
    }

    static String mutatorOf(MutationDetails details) {
        return details.getMutator().substring(details.getMutator().lastIndexOf('.') + 1);
    }

    /** Changes of one kind on one line are copies if just one of them is on a finally block's exceptional path. */
    private static List<MutationDetails> joinCopies(List<MutationDetails> alike, MethodNode method) {
        if (alike.stream()
                        .filter(details -> isInFinallyHandler(details, method))
                        .count()
                != 1) {
            return alike;
        }
        MutationDetails first = alike.get(0);
        MutationIdentifier joined = new MutationIdentifier(
                first.getId().getLocation(),
                alike.stream().map(MutationDetails::getFirstIndex).toList(),
                first.getMutator());
        return List.of(new MutationDetails(
                joined, first.getFilename(), first.getDescription(), first.getLineNumber(), first.getBlocks()));
    }

    private static boolean isInFinallyHandler(MutationDetails details, MethodNode method) {
        AbstractInsnNode changed = method.instructions.get(details.getInstructionIndex());
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            AbstractInsnNode next = block.type == null ? block.handler : null;
            for (; next != null && next.getOpcode() != Opcodes.ATHROW; next = next.getNext()) {
                if (next.equals(changed)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean returnsWhatItDid(MutationDetails details, ClassNode owner, MethodNode method) {
        Integer constant = RETURNED_CONSTANT.get(mutatorOf(details));
        if (constant == null) {
            return false;
        }
        SourceInterpreter throughLocals = new SourceInterpreter(Opcodes.ASM9) {
            @Override
            public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
                // Without a source of its own, a parameter would vanish where it merges with a constant.
                return new SourceValue(type.getSize(), new InsnNode(Opcodes.NOP));
            }

            @Override
            public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
                return value;
            }
        };
        try {
            Frame<SourceValue> frame =
                    new Analyzer<>(throughLocals).analyze(owner.name, method)[details.getInstructionIndex()];
            SourceValue returned = frame.getStack(frame.getStackSize() - 1);
            return returned.insns.stream().allMatch(source -> source.getOpcode() == constant);
        } catch (AnalyzerException e) {
            throw new IllegalStateException("cannot analyse " + owner.name + "." + method.name, e);
        }
    }
}
