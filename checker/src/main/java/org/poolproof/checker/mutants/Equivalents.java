package org.poolproof.checker.mutants;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.checks.run.ClassFiles;

/**
 * Explanations of why mechanical mutants are equivalent. Each carries a checksum of the method that it is about, and
 * lapses when that method changes.
 */
record Equivalents(List<Explanation> explanations) {
    /** Where the explanations that ship are written. */
    static final String SOURCE = "KnownEquivalents.java";

    record Explanation(String mutant, String checksum, String reason) {}

    static Equivalents bundled() {
        return new Equivalents(KnownEquivalents.ALL);
    }

    /** The reasons that fit the code under check, by mutant. Each that does not is told to {@code stale}. */
    Map<String, String> stillTrue(List<Mutant> mutants, ClassFiles files, Consumer<String> stale) {
        Map<String, String> checksums = checksums(files);
        Map<String, String> reasons = new HashMap<>();
        for (Explanation explanation : explanations) {
            String name = explanation.mutant();
            String method = Mechanical.methodOf(name);
            if (mutants.stream().noneMatch(mutant -> mutant.name().equals(name))) {
                stale.accept(SOURCE + " explains " + name + ", but there is no such mutant.");
            } else if (!explanation.checksum().equals(checksums.get(method))) {
                stale.accept(
                        method + " has changed since " + SOURCE + " explained " + name + ", so that no longer counts."
                                + " If the reason still holds, the checksum is now " + checksums.get(method) + ".");
            } else {
                reasons.put(name, explanation.reason());
            }
        }
        return reasons;
    }

    /** The checksum of each {@code Class.method}. Comments, layout and the names of locals do not enter it. */
    static Map<String, String> checksums(ClassFiles files) {
        Map<String, CRC32> sums = new HashMap<>();
        for (String owner : Mechanical.classes(files)) {
            for (MethodNode method : Workbench.read(owner, files).methods) {
                CRC32 sum = sums.computeIfAbsent(Mechanical.nameOf(owner, method.name), name -> new CRC32());
                for (AbstractInsnNode instruction : method.instructions) {
                    if (instruction.getOpcode() >= 0) {
                        sum.update((instruction.getOpcode() + " " + operandOf(instruction, method.instructions) + "\n")
                                .getBytes(UTF_8));
                    }
                }
            }
        }
        Map<String, String> checksums = new HashMap<>();
        sums.forEach((method, sum) -> checksums.put(method, String.format(Locale.ROOT, "%08x", sum.getValue())));
        return checksums;
    }

    private static Object operandOf(AbstractInsnNode instruction, InsnList code) {
        if (instruction instanceof MethodInsnNode call) {
            return call.name + call.desc;
        } else if (instruction instanceof FieldInsnNode field) {
            return field.name;
        } else if (instruction instanceof VarInsnNode local) {
            return local.var;
        } else if (instruction instanceof IincInsnNode increment) {
            return increment.var + " " + increment.incr;
        } else if (instruction instanceof IntInsnNode constant) {
            return constant.operand;
        } else if (instruction instanceof LdcInsnNode constant) {
            return constant.cst;
        } else if (instruction instanceof JumpInsnNode jump) {
            return List.of(code.toArray()).subList(0, code.indexOf(jump.label)).stream()
                    .filter(before -> before.getOpcode() >= 0)
                    .count();
        }
        return "";
    }
}
