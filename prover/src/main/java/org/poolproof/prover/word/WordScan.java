package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.symbolic.WordField;

/**
 * Finds each instruction that may write a word, and makes sure that only the keeper's methods lead to them. This search
 * shares nothing with the symbolic runs.
 */
public final class WordScan {
    private static final Set<String> HANDLE_MAKERS = Set.of("newUpdater", "findVarHandle", "findStaticVarHandle");

    public final WordField word;
    final Set<Site> writes = new LinkedHashSet<>();

    private final Codebase program;
    private final List<MethodBody> own = new ArrayList<>();

    /** Looks at the word in the field {@code name} of {@code type}, and at every class that could reach it. */
    public WordScan(Codebase program, String type, String name) {
        this.program = program;
        ClassNode declarer = declarer(program, type, name);
        FieldNode field = declarer.fields.stream()
                .filter(one -> one.name.equals(name))
                .findAny()
                .orElseThrow();
        word = new WordField(type, declarer.name, field, new HashSet<>(), new HashSet<>());
        program.ancestry(type).stream()
                .filter(at -> !Codebase.isJdk(at.name))
                .forEach(at -> own.addAll(program.methods(at)));
        requireHidden(field, declarer);

        Set<MethodBody> near = new LinkedHashSet<>(own);
        for (String folder : own.stream()
                .map(code -> Codebase.packageOf(code.owner.name))
                .distinct()
                .toList()) {
            program.classesUnder(folder).stream()
                    .filter(other -> Codebase.packageOf(other).equals(folder))
                    .forEach(other -> near.addAll(program.methods(program.type(other))));
        }
        for (ClassNode host : own.stream()
                .map(code -> code.owner.nestHostClass == null ? code.owner : program.type(code.owner.nestHostClass))
                .distinct()
                .toList()) {
            near.addAll(program.methods(host));
            Stream.ofNullable(host.nestMembers)
                    .flatMap(List::stream)
                    .forEach(member -> near.addAll(program.methods(program.type(member))));
        }
        near.forEach(this::findHandles);
        Set<FieldNode> ways = new HashSet<>(word.handles());
        ways.add(field);
        for (MethodBody code : near) {
            for (Site write : WordUses.writesIn(program, code, ways)) {
                if (!own.contains(code)) {
                    throw escape("through its field", write);
                }
                writes.add(write);
                word.writers().add(code);
            }
        }
        while (word.writers()
                .addAll(own.stream()
                        .filter(code -> callees(code).anyMatch(word.writers()::contains))
                        .toList())) {
            // Until no caller of a writer is left out.
        }
        near.forEach(code -> code.sites().forEach(this::refusePrivateDoor));
    }

    /** The class that declares a word, or an {@link Undecided} that says why this is none. */
    public static ClassNode declarer(Codebase program, String type, String name) {
        for (ClassNode at : program.ancestry(type)) {
            for (FieldNode field : at.fields) {
                if (field.name.equals(name)) {
                    if (!Set.of("I", "J", "L" + WordField.ATOMIC_INT + ";", "L" + WordField.ATOMIC_LONG + ";")
                            .contains(field.desc)) {
                        throw new Undecided(
                                name + " is a " + Type.getType(field.desc).getClassName()
                                        + ", not an int, a long, an AtomicInteger or an AtomicLong");
                    }
                    if (Codebase.isJdk(at.name)
                            || ((field.access & Opcodes.ACC_STATIC) != 0 && !at.name.equals(type))) {
                        throw new Undecided(name + " belongs to " + at.name.replace('/', '.'));
                    }
                    return at;
                }
            }
        }
        throw new Undecided(type.replace('/', '.') + " has no field " + name);
    }

    /** The methods by which a thread can reach the word. */
    public List<MethodBody> entries() {
        return own.stream().filter(this::isEntry).toList();
    }

    private boolean isEntry(MethodBody code) {
        if (code.isInitializer()) {
            return word.isStatic() && code.method.name.equals("<init>");
        }
        if (code.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_ABSTRACT)) {
            return false;
        }
        MethodBody chosen = program.method(word.type(), code.method.name, code.method.desc);
        boolean overridden = !chosen.equals(code)
                && !word.isStatic()
                && !code.is(Opcodes.ACC_STATIC)
                && (code.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                        || Codebase.packageOf(code.owner.name).equals(Codebase.packageOf(chosen.owner.name)));
        return !overridden;
    }

    /** Whether only reflection could call a method. */
    boolean isNeverCalled(MethodBody code) {
        return code.is(Opcodes.ACC_PRIVATE)
                && !code.isInitializer()
                && own.stream()
                        .noneMatch(caller ->
                                !caller.equals(code) && callees(caller).anyMatch(code::equals));
    }

    /** By name alone, so whichever of them a call chooses. */
    private Stream<MethodBody> callees(MethodBody code) {
        return code.sites().stream()
                .map(Site::instruction)
                .flatMap(at -> at instanceof MethodInsnNode call
                        ? own.stream()
                                .filter(callee -> callee.method.name.equals(call.name)
                                        && callee.method.desc.equals(call.desc)
                                        && (!callee.isInitializer() || callee.owner.name.equals(call.owner)))
                        : Stream.empty());
    }

    private void requireHidden(FieldNode field, ClassNode declarer) {
        boolean isFinal = (program.type(word.type()).access & Opcodes.ACC_FINAL) != 0;
        boolean inherited =
                (field.access & Opcodes.ACC_PROTECTED) != 0 && (!isFinal || (field.access & Opcodes.ACC_STATIC) != 0);
        if ((field.access & Opcodes.ACC_PUBLIC) != 0 || inherited) {
            throw new Undecided("the word may escape: " + MethodBody.simpleName(declarer.name) + "." + field.name
                    + " is " + (inherited ? "protected" : "public") + ", so classes that are not here can write it");
        }
    }

    /** A handle must be made for a constant class and name, and go straight into a static final field. */
    private void findHandles(MethodBody code) {
        boolean namesKeeper = own.contains(code)
                || code.owner.name.startsWith(word.declarer() + "$")
                || code.sites().stream()
                        .anyMatch(site -> site.instruction() instanceof LdcInsnNode load && isKeeper(load.cst));
        for (Site site : code.sites()) {
            if (!(site.instruction() instanceof MethodInsnNode call)) {
                continue;
            }
            boolean makesHandle = HANDLE_MAKERS.contains(call.name) && call.owner.startsWith("java/");
            List<Object> target = makesHandle ? constantsBefore(call) : List.of();
            if (target.isEmpty()) {
                if (namesKeeper && (makesHandle || reflects(call))) {
                    throw escape("through reflection", site);
                }
            } else if (isKeeper(target.get(0)) && target.get(1).equals(word.field().name)) {
                AbstractInsnNode next = call.getNext();
                while (next instanceof LineNumberNode
                        || (next instanceof LabelNode && next.getNext() instanceof LineNumberNode)) {
                    next = next.getNext();
                }
                if (!(next instanceof FieldInsnNode store)
                        || store.getOpcode() != Opcodes.PUTSTATIC
                        || (program.field(store).access & Opcodes.ACC_FINAL) == 0
                        || word.isInAnAtomic()
                        || code.sites().stream()
                                        .filter(other -> other.instruction() instanceof FieldInsnNode put
                                                && put.getOpcode() == Opcodes.PUTSTATIC
                                                && put.name.equals(store.name))
                                        .count()
                                > 1) {
                    throw escape("through a handle that is not kept in a static final field", site);
                }
                requireHidden(program.field(store), code.owner);
                word.handles().add(program.field(store));
            }
        }
    }

    private boolean isKeeper(Object constant) {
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

    private static boolean reflects(MethodInsnNode call) {
        return call.owner.startsWith("java/lang/reflect/")
                || call.owner.endsWith("/Unsafe")
                || call.owner.equals("java/lang/invoke/MethodHandles$Lookup")
                || call.owner.equals("java/lang/invoke/ConstantBootstraps")
                || call.name.equals("privateLookupIn")
                || (call.owner.equals("java/lang/Class") && call.name.matches("get(Declared)?(Field|Method)s?"))
                || call.name.equals("defaultReadObject");
    }

    /** The proofs start from the methods that are not private, so nothing else may lead to a private one that writes. */
    private void refusePrivateDoor(Site site) {
        AbstractInsnNode instruction = site.instruction();
        if (instruction instanceof MethodInsnNode call
                && !own.contains(site.code())
                && isPrivateWriter(call.owner, call.name, call.desc)) {
            throw escape("through a private method", site);
        }
        List<Object> constants = instruction instanceof InvokeDynamicInsnNode dynamic
                ? List.of(dynamic.bsmArgs)
                : instruction instanceof LdcInsnNode load ? List.of(load.cst) : List.of();
        for (Object constant : constants) {
            if (constant instanceof Handle handle
                    && isPrivateWriter(handle.getOwner(), handle.getName(), handle.getDesc())) {
                throw escape("through a lambda, which may run at any time,", site);
            }
        }
    }

    private boolean isPrivateWriter(String owner, String name, String descriptor) {
        return word.writers().stream()
                .anyMatch(code -> code.is(Opcodes.ACC_PRIVATE)
                        && !code.isInitializer()
                        && code.owner.name.equals(owner)
                        && code.method.name.equals(name)
                        && code.method.desc.equals(descriptor));
    }

    static Undecided escape(String how, Site site) {
        return new Undecided("the word may escape " + how + " at " + site.where());
    }
}
