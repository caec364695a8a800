package org.poolproof.checker.mutants;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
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
 * The mechanical mutants that the manual explains as equivalent, read from its table. Each explanation carries a
 * checksum of the method that it is about, and lapses when that method changes.
 */
final class Equivalents {
    static final String PAGE = "docs/equivalent-mutants.md";

    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\S+)` \\| `(\\S+)` \\| (.+) \\|$");

    private record Explanation(String mutant, String checksum, String reason) {}

    private final List<Explanation> explanations;

    Equivalents(String page) {
        explanations = ROW.matcher(page)
                .results()
                .map(row -> new Explanation(row.group(1), row.group(2), row.group(3)))
                .toList();
    }

    static Equivalents bundled() {
        try (InputStream page = Equivalents.class.getResourceAsStream("equivalent-mutants.md")) {
            return new Equivalents(new String(Objects.requireNonNull(page, PAGE).readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The reasons that fit the code under check, by mutant. Each that does not is told to {@code stale}. */
    Map<String, String> stillTrue(List<Mutant> mutants, ClassFiles files, Consumer<String> stale) {
        Map<String, String> checksums = checksums(files);
        Map<String, String> reasons = new HashMap<>();
        for (Explanation explanation : explanations) {
            String name = explanation.mutant();
            String method = Mechanical.methodOf(name);
            if (mutants.stream().noneMatch(mutant -> mutant.name().equals(name))) {
                stale.accept(PAGE + " explains " + name + ", but there is no such mutant.");
            } else if (!explanation.checksum().equals(checksums.get(method))) {
                stale.accept(
                        method + " has changed since " + PAGE + " explained " + name + ", so that no longer counts."
                                + " If the reason still holds, the checksum is now " + checksums.get(method) + ".");
            } else {
                reasons.put(name, explanation.reason());
            }
        }
        return reasons;
    }

    /** The checksum of each {@code Class.method} of core. Comments, layout and the names of locals do not enter it. */
    static Map<String, String> checksums(ClassFiles files) {
        Map<String, CRC32> sums = new HashMap<>();
        for (String owner : Mechanical.classesOfCore(files)) {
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
