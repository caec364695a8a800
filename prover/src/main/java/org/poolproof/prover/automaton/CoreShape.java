package org.poolproof.prover.automaton;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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

    /** Every method that code outside core can call, but those of the word, which have proofs of their own. */
    final List<MethodBody> entries;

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
        if (Collections.frequency(ownersOf(desc -> desc.contains(Codebase.ATOMIC_INT)), worker) > 1) {
            throw new Inconclusive("a worker may have one atomic int, its flag");
        }
        monitor = program.core().stream()
                .filter(code -> code.is(Opcodes.ACC_SYNCHRONIZED))
                .map(code -> code.owner.name)
                .findFirst()
                .orElseThrow(() -> new Inconclusive("core has no worker set with synchronized methods"));
        requireOneOfEachPart();
        links = new WorkerLinks(program, monitor, worker);
        entries = program.core().stream().filter(CoreShape::isEntry).toList();
    }

    /** For each field of core that has such a descriptor, its class. */
    private List<String> ownersOf(Predicate<String> descriptor) {
        return program.classesUnder(Codebase.CORE).stream()
                .flatMap(name -> program.type(name).fields.stream()
                        .filter(field -> descriptor.test(field.desc))
                        .map(field -> name))
                .toList();
    }

    private String soleOwnerOf(String type) {
        List<String> owners = ownersOf(("L" + type + ";")::equals);
        if (owners.size() != 1) {
            throw new Inconclusive(
                    "core must have one field for a " + MethodBody.simpleName(type) + ", and has them in " + owners);
        }
        return owners.get(0);
    }

    /** The proofs are about the fields of the limits, and callers know those by their accessors. */
    private void requirePlainAccessor(FieldNode size) {
        MethodBody accessor = program.method(LIMITS, size.name, "()" + size.desc);
        List<AbstractInsnNode> code = accessor.instructions().toList();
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
        open.addAll(ownersOf(desc -> desc.matches(".*/(AtomicCtl|CountDownLatch|Limits);")));
        Set<String> parts = new HashSet<>(open);
        for (String type; (type = open.poll()) != null; ) {
            boolean mayBeMade = !type.equals(LIMITS);
            for (Site site : makings) {
                if (((MethodInsnNode) site.instruction()).owner.equals(type)) {
                    if (!mayBeMade
                            || !site.code().isConstructor()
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

    private static boolean isEntry(MethodBody code) {
        return code.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                && !code.is(Opcodes.ACC_ABSTRACT)
                && (code.owner.access & Opcodes.ACC_ENUM) == 0
                && !Set.of(Codebase.ATOMIC_CTL, Codebase.CORE + "Ctl").contains(code.owner.name)
                && !code.has(at -> at instanceof InvokeDynamicInsnNode call
                        && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"));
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
                    && code.instructions().allMatch(this::onlyReads);
            readOnly.put(code, known);
        }
        return known;
    }

    private boolean onlyReads(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return call.owner.startsWith(Codebase.CORE)
                    ? !call.owner.equals(Codebase.ATOMIC_CTL)
                            && program.isFinal(call.owner)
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
