package org.poolproof.prover.automaton;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.automaton.AbstractValue.Range;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;

/** What the declarations of core say: its ways in, its worker class, and that a pool has one word and one lock. */
final class CoreShape {
    static final String PROTOCOL = Codebase.CORE + "protocol/Protocol";
    static final String HOST = Codebase.CORE + "protocol/Host";
    static final String LIMITS = Codebase.CORE + "protocol/Limits";

    static final String LATCH = "java/util/concurrent/CountDownLatch";
    static final String RUNNABLE = "Ljava/lang/Runnable;";
    static final String RUN_STATE = Codebase.CORE + "RunState";

    private static final Map<String, AbstractValue> PARTS = Map.ofEntries(
            Map.entry(Codebase.ATOMIC_CTL, Token.CTL),
            Map.entry("java/util/concurrent/BlockingQueue", Token.QUEUE),
            Map.entry(HOST, Token.HOST),
            Map.entry(LATCH, Token.LATCH),
            Map.entry(LIMITS, AbstractValue.KnownLimits.ANY),
            Map.entry(Codebase.ATOMIC_INT, Token.COUNTER),
            Map.entry(Codebase.ATOMIC_LONG, Token.COUNTER));

    final Codebase program;

    /** The one class that keeps a thread. */
    final String worker;

    /** The worker set, which is the one class that has synchronized methods. */
    private final String monitor;

    final WorkerLinks links;

    /** Null unless the pool is known to grow first. */
    final @Nullable GrowthSteps growth;

    private final Map<Type, AbstractValue> byType = new HashMap<>();
    private final Map<MethodBody, Boolean> readOnly = new HashMap<>();

    CoreShape(Codebase program, boolean growsFirst) {
        this.program = program;
        growth = growsFirst ? new GrowthSteps(program) : null;
        worker = soleOwnerOf("java/lang/Thread");
        soleOwnerOf(LIMITS);
        program.type(LIMITS).fields.forEach(this::requirePlainAccessor);
        if (program.type(worker).fields.stream()
                        .filter(field -> field.desc.contains(Codebase.ATOMIC_INT))
                        .count()
                > 1) {
            throw new Inconclusive("a worker may have one atomic int, its flag");
        }
        monitor = program.core().stream()
                .filter(code -> code.is(Opcodes.ACC_SYNCHRONIZED))
                .map(code -> code.owner.name)
                .findFirst()
                .orElseThrow(() -> new Inconclusive("core has no worker set with synchronized methods"));
        requireOneOfEachPart();
        links = new WorkerLinks(program, monitor, worker);
    }

    private String soleOwnerOf(String type) {
        List<String> owners = program.classesUnder(Codebase.CORE).stream()
                .flatMap(name -> program.type(name).fields.stream()
                        .filter(field -> field.desc.equals("L" + type + ";"))
                        .map(field -> name))
                .toList();
        if (owners.size() != 1) {
            throw new Inconclusive(
                    "core must have one field for a " + MethodBody.simpleName(type) + ", and has them in " + owners);
        }
        return owners.get(0);
    }

    /** The proofs are about the fields of the limits, and callers know those by their accessors. */
    private void requirePlainAccessor(FieldNode size) {
        MethodBody accessor = program.method(LIMITS, size.name, "()" + size.desc);
        List<AbstractInsnNode> code = accessor.sites().stream()
                .map(Site::instruction)
                .filter(instruction -> instruction.getOpcode() >= 0)
                .toList();
        if (code.size() != 3 || !(code.get(1) instanceof FieldInsnNode read && read.name.equals(size.name))) {
            throw new Inconclusive(accessor.name() + " may answer with something else than its field");
        }
    }

    /**
     * Parts are known by their types alone. So each is made at one place, in a constructor, and so is each class that
     * holds one or makes one, however indirectly.
     */
    private void requireOneOfEachPart() {
        List<Site> makings = program.core().stream()
                .flatMap(code -> code.sites().stream())
                .filter(site -> site.instruction() instanceof MethodInsnNode call && call.name.equals("<init>"))
                .toList();
        Deque<String> open = new ArrayDeque<>(List.of(LIMITS, Codebase.ATOMIC_CTL, LATCH, monitor));
        program.classesUnder(Codebase.CORE).stream()
                .filter(type -> program.type(type).fields.stream()
                        .anyMatch(field -> field.desc.matches(".*/(AtomicCtl|CountDownLatch|Limits);")))
                .forEach(open::add);
        Set<String> parts = new HashSet<>(open);
        for (String type; (type = open.poll()) != null; ) {
            boolean mayBeMade = !type.equals(LIMITS);
            for (Site site : makings) {
                if (((MethodInsnNode) site.instruction()).owner.equals(type)) {
                    if (!mayBeMade
                            || !site.code().method.name.equals("<init>")
                            || site.code().loops()) {
                        throw new Inconclusive(
                                "a pool may get a second " + MethodBody.simpleName(type) + " at " + site.where());
                    }
                    mayBeMade = false;
                    if (parts.add(site.code().owner.name)) {
                        open.add(site.code().owner.name);
                    }
                }
            }
        }
    }

    /** Every method that code outside core can call, but those of the word, which have proofs of their own. */
    List<MethodBody> entries() {
        return program.core().stream()
                .filter(code -> code.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED) && !code.is(Opcodes.ACC_ABSTRACT))
                .filter(code -> (code.owner.access & Opcodes.ACC_ENUM) == 0)
                .filter(code ->
                        !Set.of(Codebase.ATOMIC_CTL, Codebase.CORE + "Ctl").contains(code.owner.name))
                .filter(code -> code.sites().stream()
                        .noneMatch(site -> site.instruction() instanceof InvokeDynamicInsnNode call
                                && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")))
                .toList();
    }

    /** What is known of a value of which only the type is. */
    AbstractValue any(Type type) {
        return byType.computeIfAbsent(type, this::ofType);
    }

    private AbstractValue ofType(Type type) {
        return switch (type.getSort()) {
            case Type.VOID -> Token.DEAD;
            case Type.LONG, Type.DOUBLE -> Token.WIDE;
            case Type.ARRAY -> Token.ANY;
            case Type.OBJECT ->
                type.getInternalName().equals(worker)
                        ? Token.FOREIGN
                        : type.getInternalName().equals(monitor)
                                ? Token.MONITOR
                                : PARTS.getOrDefault(type.getInternalName(), Token.ANY);
            default -> Range.ANY;
        };
    }

    /** Whether a method only reads, so that any answer stands for all that it does. */
    boolean onlyReads(MethodBody code) {
        Boolean known = readOnly.get(code);
        if (known == null) {
            readOnly.put(code, false);
            known = code.method.instructions.size() > 0
                    && !code.is(Opcodes.ACC_SYNCHRONIZED)
                    && code.sites().stream().map(Site::instruction).allMatch(this::onlyReads);
            readOnly.put(code, known);
        }
        return known;
    }

    private boolean onlyReads(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return call.owner.startsWith(Codebase.CORE)
                    ? !call.owner.equals(Codebase.ATOMIC_CTL)
                            && (program.type(call.owner).access & Opcodes.ACC_FINAL) != 0
                            && onlyReads(program.method(call.owner, call.name, call.desc))
                    : call.owner.startsWith("java/util/concurrent/atomic/") && call.name.equals("get");
        }
        return opcode < Opcodes.IASTORE
                || (opcode > Opcodes.SASTORE
                        && opcode <= Opcodes.GETSTATIC
                        && !(opcode >= Opcodes.IDIV && opcode <= Opcodes.DREM))
                || opcode == Opcodes.GETFIELD
                || opcode == Opcodes.ARRAYLENGTH
                || opcode == Opcodes.IFNULL
                || opcode == Opcodes.IFNONNULL;
    }
}
