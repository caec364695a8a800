package org.poolproof.prover.symbolic;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Inconclusive;

/**
 * An int or a long that threads share.
 *
 * @param type the class of the object that keeps it, which may have inherited the field
 * @param field holds the word, or the atomic that holds it
 * @param handles the static fields that hold a {@code VarHandle} or a field updater for it
 * @param writers the methods that may write it, by themselves or through a call
 * @param callbacks the methods that lead to a write, and that code which knows nothing of the word can call
 * @param premised the names of the methods that have a premise
 */
public record WordField(
        String type,
        String declarer,
        FieldNode field,
        Set<FieldNode> handles,
        Set<MethodBody> writers,
        Set<MethodBody> callbacks,
        Set<String> premised) {
    private static final Set<String> DESCRIPTORS =
            Set.of("I", "J", "L" + Codebase.ATOMIC_INT + ";", "L" + Codebase.ATOMIC_LONG + ";");

    /** The word in a field, with its sets yet to be filled; or an {@link Inconclusive} that says why this is none. */
    public static WordField find(Codebase program, String type, String name) {
        for (ClassNode at : program.ancestry(type)) {
            for (FieldNode field : at.fields) {
                if (field.name.equals(name)) {
                    if (!DESCRIPTORS.contains(field.desc)) {
                        throw new Inconclusive(
                                name + " is a " + Type.getType(field.desc).getClassName()
                                        + ", not an int, a long, an AtomicInteger or an AtomicLong");
                    }
                    WordField word = new WordField(
                            type, at.name, field, new HashSet<>(), new HashSet<>(), new HashSet<>(), new HashSet<>());
                    if (Codebase.isJdk(at.name) || (word.isStatic() && !at.name.equals(type))) {
                        throw new Inconclusive(name + " belongs to " + at.name.replace('/', '.'));
                    }
                    return word;
                }
            }
        }
        throw new Inconclusive(type.replace('/', '.') + " has no field " + name);
    }

    public int bits() {
        return field.desc.equals("J") || field.desc.contains(Codebase.ATOMIC_LONG) ? Long.SIZE : Integer.SIZE;
    }

    /** Whether a dynamic call can only read an atomic that it is given: it makes text, or a reference to a read. */
    public static boolean onlyReads(InvokeDynamicInsnNode call) {
        return call.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory")
                || (call.bsm.getName().equals("metafactory")
                        && call.bsmArgs[1] instanceof Handle method
                        && method.getOwner().startsWith("java/util/concurrent/atomic/")
                        && AtomicStep.READS.contains(method.getName()));
    }

    /** Whether a call may choose a writer. */
    public boolean mayWriteBy(Codebase program, MethodInsnNode call) {
        return writers.stream()
                .anyMatch(writer -> !writer.isInitializer()
                        && writer.isNamed(writer.owner.name, call.name, call.desc)
                        && (program.isSubtype(writer.owner.name, call.owner)
                                || program.isSubtype(type, call.owner)
                                || program.isSubtype(call.owner, writer.owner.name)));
    }

    public boolean isInAnAtomic() {
        return field.desc.startsWith("L");
    }

    public boolean isStatic() {
        return (field.access & Opcodes.ACC_STATIC) != 0;
    }

    /** What access number {@code position}, from 0, finds. */
    public Term seenBy(int position) {
        return Term.variable((bits() == Long.SIZE ? "longword" : "word") + position);
    }
}
