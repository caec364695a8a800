package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.symbolic.WordField;

/** Finds the field updaters and {@code VarHandle}s of a word, and refuses any other way to it by reflection. */
final class HandleScan {
    private static final Set<String> HANDLE_MAKERS = Set.of("newUpdater", "findVarHandle", "findStaticVarHandle");

    /** The descriptor of a method that is given the rights of its caller, or answers with a handle. */
    private static final Pattern PASSES_A_HANDLE =
            Pattern.compile(".*(\\$Lookup;.*|/(VarHandle|Atomic(Integer|Long)FieldUpdater);)");

    private final Codebase program;
    private final WordField word;

    HandleScan(Codebase program, WordField word) {
        this.program = program;
        this.word = word;
    }

    /** Reflection is suspect in the owner's own code, in code that names its class, and in the helpers of either. */
    void scan(Set<MethodBody> own, Set<MethodBody> near) {
        Map<String, List<MethodBody>> byName = near.stream().collect(Collectors.groupingBy(code -> code.method.name));
        Set<MethodBody> suspects = WordScan.closure(
                near.stream()
                        .filter(code -> own.contains(code)
                                || code.owner.name.startsWith(word.declarer() + "$")
                                || code.has(at -> at instanceof LdcInsnNode load && isOwner(load.cst))),
                code -> code.instructions()
                        .flatMap(at -> at instanceof MethodInsnNode call
                                ? byName.getOrDefault(call.name, List.of()).stream()
                                : Stream.empty())
                        .distinct()
                        .filter(code::calls));
        near.forEach(code -> findHandles(code, suspects.contains(code)));
    }

    /** A handle must be made for a constant class and name, and go straight into a static final field. */
    private void findHandles(MethodBody code, boolean isSuspect) {
        for (Site site : code.sites()) {
            if (!(site.instruction() instanceof MethodInsnNode call)) {
                continue;
            }
            boolean makesHandle = HANDLE_MAKERS.contains(call.name) && call.owner.startsWith("java/");
            List<Object> target = makesHandle ? constantsBefore(call) : List.of();
            if (target.isEmpty()) {
                if (isSuspect && (makesHandle || reflects(call))) {
                    throw WordScan.escape("through reflection", site);
                }
            } else if (isOwner(target.get(0)) && target.get(1).equals(word.field().name)) {
                AbstractInsnNode next = call.getNext();
                while (next instanceof LineNumberNode
                        || (next instanceof LabelNode && next.getNext() instanceof LineNumberNode)) {
                    next = next.getNext();
                }
                if (!(next instanceof FieldInsnNode store)
                        || store.getOpcode() != Opcodes.PUTSTATIC
                        || !program.isField(store, Opcodes.ACC_FINAL)
                        || word.isInAnAtomic()
                        || code.has(other -> other instanceof FieldInsnNode put
                                && !put.equals(store)
                                && put.getOpcode() == Opcodes.PUTSTATIC
                                && put.name.equals(store.name))) {
                    throw WordScan.escape("through a handle that is not kept in a static final field", site);
                }
                WordScan.requireHidden(program, word, program.field(store), code.owner.name);
                word.handles().add(program.field(store));
            }
        }
    }

    private boolean isOwner(Object constant) {
        return constant instanceof Type type
                && program.ancestry(word.type()).stream()
                        .anyMatch(at -> !Codebase.isJdk(at.name) && at.name.equals(type.getInternalName()));
    }

    /** The class and the field's name that a call is given, if they are constants and nothing jumps in between. */
    private static List<Object> constantsBefore(MethodInsnNode call) {
        List<AbstractInsnNode> operands = new ArrayList<>();
        for (AbstractInsnNode at = call.getPrevious();
                at != null && operands.size() < Type.getArgumentCount(call.desc);
                at = at.getPrevious()) {
            if (at instanceof LdcInsnNode || at.getOpcode() == Opcodes.GETSTATIC) {
                operands.add(0, at);
            } else if (!(at instanceof LabelNode || at instanceof LineNumberNode)) {
                return List.of();
            }
        }
        return operands.size() > 1
                        && operands.get(0) instanceof LdcInsnNode type
                        && operands.get(operands.size() - (call.name.equals("newUpdater") ? 1 : 2))
                                instanceof LdcInsnNode name
                ? List.of(type.cst, name.cst)
                : List.of();
    }

    private boolean reflects(MethodInsnNode call) {
        return (!word.isInAnAtomic()
                        && !call.owner.startsWith("java/")
                        && PASSES_A_HANDLE.matcher(call.desc).matches())
                || call.owner.startsWith("java/lang/reflect/")
                || call.owner.endsWith("/Unsafe")
                || call.owner.equals("java/lang/invoke/MethodHandles$Lookup")
                || call.owner.equals("java/lang/invoke/ConstantBootstraps")
                || call.name.equals("privateLookupIn")
                || (call.owner.equals("java/lang/Class") && call.name.matches("get(Declared)?(Field|Method)s?"))
                || call.name.equals("defaultReadObject");
    }
}
