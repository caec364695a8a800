package org.poolproof.prover.word;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.FieldFlow;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.symbolic.AtomicStep;
import org.poolproof.prover.symbolic.WordField;

/**
 * Finds each instruction that may write a word, and the methods by which a thread can come to them. This search
 * shares nothing with the symbolic runs.
 */
public final class WordScan {
    final WordField word;

    final Set<Site> writes = new LinkedHashSet<>();

    private final Codebase program;

    /** The methods of the owner's class and its ancestors. */
    private final Set<MethodBody> own = new LinkedHashSet<>();

    /** Those, and the methods of the same packages and nests. */
    private final Set<MethodBody> near = new LinkedHashSet<>();

    /** Looks at every class that could reach the word, and fills in its handles and its writers. */
    public WordScan(Codebase program, WordField word) {
        this.program = program;
        this.word = word;
        own.addAll(program.ownMethods(word.type()));
        requireHidden(program, word, word.field(), word.declarer());

        near.addAll(own);
        for (ClassNode owner : own.stream().map(code -> code.owner).distinct().toList()) {
            String folder = Codebase.packageOf(owner.name);
            program.classesUnder(folder).stream()
                    .filter(other -> Codebase.packageOf(other).equals(folder))
                    .forEach(other -> near.addAll(program.methods(other)));
            near.addAll(program.nestOf(owner));
        }
        new HandleScan(program, word).scan(own, near);
        near.forEach(this::findWrites);
        word.writers().addAll(closure(writes.stream().map(Site::code), this::callersOf));
    }

    /** Fills in the word's callbacks, which only a premise needs. */
    void findCallbacks() {
        near.stream().filter(this::isCallback).forEach(word.callbacks()::add);
    }

    private boolean isCallback(MethodBody code) {
        boolean writes = word.writers().contains(code);
        if (word.writers().stream().anyMatch(code::refersTo)) {
            return true;
        }
        if (!own.contains(code)) {
            return writes || code.has(at -> at instanceof MethodInsnNode call && word.mayWriteBy(program, call));
        }
        return writes
                && !code.isInitializer()
                && program.ancestry(word.type()).stream()
                        .filter(type -> Codebase.isJdk(type.name))
                        .flatMap(type -> type.methods.stream())
                        .anyMatch(method -> method.name.equals(code.method.name));
    }

    /** Where the owner's own code hands on a reference to a method, other than by returning it. */
    Optional<Site> whereHandedOn(MethodBody method) {
        return program.nestOf(method.owner).stream()
                .flatMap(code -> FieldFlow.usesIn(code, method::isReferredToBy).stream())
                .map(FieldFlow.Use::site)
                .filter(site -> site.instruction().getOpcode() != Opcodes.ARETURN)
                .findFirst();
    }

    /** Some methods, and all that can be reached from them by any number of steps. */
    static Set<MethodBody> closure(Stream<MethodBody> first, Function<MethodBody, Stream<MethodBody>> step) {
        Set<MethodBody> reached = first.collect(Collectors.toCollection(HashSet::new));
        Deque<MethodBody> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            step.apply(open.pop()).filter(reached::add).forEach(open::push);
        }
        return reached;
    }

    private void findWrites(MethodBody code) {
        for (Site site : code.sites()) {
            if (site.instruction() instanceof FieldInsnNode store && !isLoad(store) && leadsToWord(store)) {
                if (!store.desc.startsWith("L")) {
                    writes.add(site);
                } else if (!code.method.name.equals(store.getOpcode() == Opcodes.PUTFIELD ? "<init>" : "<clinit>")) {
                    throw escape("through its field", site);
                }
            }
        }
        Predicate<AbstractInsnNode> loads = at ->
                at instanceof FieldInsnNode load && isLoad(load) && load.desc.startsWith("L") && leadsToWord(load);
        for (FieldFlow.Use use : FieldFlow.usesIn(code, loads)) {
            AbstractInsnNode at = use.site().instruction();
            if (at instanceof InvokeDynamicInsnNode made
                    ? WordField.onlyReads(made)
                    : at instanceof MethodInsnNode call
                            && use.position() == 0
                            && call.getOpcode() == Opcodes.INVOKEVIRTUAL
                            && AtomicStep.READS.contains(call.name)) {
                continue;
            }
            if (!(at instanceof MethodInsnNode) && at.getOpcode() != Opcodes.AASTORE) {
                throw escape("from " + code.name(), use.site());
            }
            // If this is a helper or its array of arguments, the symbolic run follows it, and refuses one that keeps
            // it.
            writes.add(use.site());
        }
    }

    private static boolean isLoad(FieldInsnNode access) {
        return access.getOpcode() == Opcodes.GETFIELD || access.getOpcode() == Opcodes.GETSTATIC;
    }

    private boolean leadsToWord(FieldInsnNode access) {
        if (!access.name.equals(word.field().name)
                && word.handles().stream().noneMatch(handle -> handle.name.equals(access.name))) {
            return false;
        }
        // A class that only shares an ancestor with the owner's has words of its own.
        boolean mayBeOwner = word.isStatic()
                || program.isSubtype(word.type(), access.owner)
                || program.isSubtype(access.owner, word.type());
        return program.field(access).equals(word.field())
                ? mayBeOwner
                : word.handles().contains(program.field(access));
    }

    /** The methods by which a thread can come to a write. */
    List<MethodBody> entries() {
        return near.stream()
                .filter(word.writers()::contains)
                .filter(this::isEntry)
                .toList();
    }

    /** Whether any thread may call an entry at any time. Of a lambda or another class's method that is only assumed. */
    boolean isOffered(MethodBody entry) {
        return own.contains(entry) && !entry.is(Opcodes.ACC_PRIVATE) && (word.isStatic() || !entry.isInitializer());
    }

    private boolean isEntry(MethodBody code) {
        if (own.contains(code) && code.isInitializer()) {
            // An ancestor's constructor also makes objects of other classes, and may then write the word of one of
            // ours.
            return code.isConstructor() && (word.isStatic() || !code.owner.name.equals(word.type()));
        }
        if (code.is(Opcodes.ACC_PRIVATE)) {
            return program.nestOf(code.owner).stream().anyMatch(other -> other.refersTo(code));
        }
        if (!own.contains(code)) {
            return true;
        }
        MethodBody chosen = program.method(word.type(), code.method.name, code.method.desc);
        boolean overridden =
                !chosen.equals(code) && !word.isStatic() && !code.is(Opcodes.ACC_STATIC) && code.isVisibleTo(chosen);
        return !overridden;
    }

    /** Whether only reflection could call a method. */
    boolean isNeverCalled(MethodBody code) {
        return code.is(Opcodes.ACC_PRIVATE)
                && !code.isInitializer()
                && !isEntry(code)
                && callersOf(code).allMatch(code::equals);
    }

    /** Leaves out other classes' calls of what is not private, since such a call is what any thread may make. */
    private Stream<MethodBody> callersOf(MethodBody callee) {
        if (callee.is(Opcodes.ACC_PRIVATE) && !(own.contains(callee) && callee.isInitializer() && !word.isStatic())) {
            return program.nestOf(callee.owner).stream().filter(code -> code.calls(callee));
        }
        // By name alone, so whichever of them a call chooses.
        Predicate<AbstractInsnNode> names = at -> at instanceof MethodInsnNode call
                && call.name.equals(callee.method.name)
                && call.desc.equals(callee.method.desc);
        return own.stream()
                .filter(code ->
                        own.contains(callee) && (callee.isInitializer() ? code.calls(callee) : code.has(names)));
    }

    static void requireHidden(Codebase program, WordField word, FieldNode field, String declarer) {
        boolean isFinal = program.isFinal(word.type());
        boolean inherited =
                (field.access & Opcodes.ACC_PROTECTED) != 0 && (!isFinal || (field.access & Opcodes.ACC_STATIC) != 0);
        if ((field.access & Opcodes.ACC_PUBLIC) != 0 || inherited) {
            throw new Inconclusive("the word may escape: " + MethodBody.simpleName(declarer) + "." + field.name + " is "
                    + (inherited ? "protected" : "public") + ", so classes that are not here can write it");
        }
    }

    static Inconclusive escape(String how, Site site) {
        return new Inconclusive("the word may escape " + how + " at " + site.where());
    }
}
