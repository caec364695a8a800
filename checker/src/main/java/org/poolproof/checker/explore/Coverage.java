package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.Code;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;

/** Which lines of {@code core}'s classes some scenario has run. */
final class Coverage {
    private static final String CORE = "org/poolproof/core";
    private static final String PROTOCOL = CORE + "/protocol";

    /** Whether each line was reached, by package and source file. */
    private final Map<String, SortedMap<String, SortedMap<Integer, Boolean>>> lines = new HashMap<>();

    synchronized void add(Classes classes) {
        for (GuestClass type : classes.loaded()) {
            if (type.name().startsWith(CORE + "/")) {
                SortedMap<Integer, Boolean> file = lines.computeIfAbsent(type.packageName(), name -> new TreeMap<>())
                        .computeIfAbsent(type.sourceFile(), name -> new TreeMap<>());
                type.methods().forEach(method -> add(method, file));
            }
        }
    }

    private static void add(GuestMethod method, Map<Integer, Boolean> file) {
        if (method.hasCode() && !method.isGenerated()) {
            Code code = method.code();
            for (int pc = 0; pc < code.size(); pc++) {
                if (!endsFinally(code, pc) && !endsFinally(code, pc - 1) && !unlocksOnAThrow(code, pc)) {
                    file.merge(code.line(pc), code.wasReached(pc), Boolean::logicalOr);
                }
            }
        }
    }

    /** Whether the rethrow that the compiler puts on the closing brace of a {@code finally} begins at {@code pc}. */
    private static boolean endsFinally(Code code, int pc) {
        return pc >= 0
                && code.at(pc) instanceof VarInsnNode load
                && code.at(pc + 1).getOpcode() == Opcodes.ATHROW
                && code.handlers().stream()
                        .anyMatch(handler -> handler.type() == null
                                && code.at(handler.target()) instanceof VarInsnNode store
                                && store.var == load.var);
    }

    /** Whether {@code pc} is in the handler that the compiler puts on the closing brace of a {@code synchronized}. */
    private static boolean unlocksOnAThrow(Code code, int pc) {
        return code.handlers().stream()
                .mapToInt(handler -> handler.type() == null ? handler.target() : -1)
                .anyMatch(start -> start >= 0
                        && start <= pc
                        && pc <= start + 2
                        && code.at(start + 2).getOpcode() == Opcodes.MONITOREXIT);
    }

    /** A sentence on the protocol and one on the rest of core; none if the pool does not use them. */
    synchronized List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        if (lines.containsKey(PROTOCOL)) {
            sentences.add(describe("the protocol", lines.get(PROTOCOL)));
        }
        if (lines.containsKey(CORE)) {
            sentences.add(describe("the word's classes", lines.get(CORE)));
        }
        return sentences;
    }

    private static String describe(String subject, SortedMap<String, SortedMap<Integer, Boolean>> files) {
        List<String> missed = new ArrayList<>();
        int total = 0;
        for (Map.Entry<String, SortedMap<Integer, Boolean>> file : files.entrySet()) {
            total += file.getValue().size();
            List<String> numbers = file.getValue().entrySet().stream()
                    .filter(line -> !line.getValue())
                    .map(line -> line.getKey().toString())
                    .toList();
            if (!numbers.isEmpty()) {
                missed.add(file.getKey() + ":" + String.join(",", numbers));
            }
        }
        return missed.isEmpty()
                ? "All " + total + " lines of " + subject + " were reached."
                : "Of the " + total + " lines of " + subject + ", no scenario reached " + String.join(" ", missed)
                        + ".";
    }
}
