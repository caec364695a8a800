package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.symbolic.SymbolicPath.Access;
import org.poolproof.prover.symbolic.SymbolicPath.Sight;

/** The word as one path sees it. Other threads may run between any two accesses, so each finds a new unknown. */
final class SharedWord {
    final WordField field;
    final List<Access> accesses = new ArrayList<>();

    /** Stands for each {@code VarHandle} and field updater of the word. */
    final Instance handle = new Instance("handle");

    /** Stands for the atomic of any object that is not known to be the owner. */
    private final Instance foreignAtomic = new Instance(Codebase.ATOMIC_INT);

    /** The object that keeps the word; {@link Instance#NULL} if that is static, or is yet to be made. */
    Instance owner = Instance.NULL;

    /** The atomic that holds the word, once it is in its field. */
    Instance atomic = Instance.NULL;

    /** The word while its owner is being made and no other thread can reach it; null from then on. */
    @Nullable
    Term unshared;

    /** Whether a factory is running, so that any object which it makes may be the owner. */
    boolean inFactory;

    boolean givenAway;

    private final SymbolicMachine machine;

    SharedWord(SymbolicMachine machine, WordField field) {
        this.machine = machine;
        this.field = field;
        unshared = Term.of(0, field.bits());
    }

    /** Ends the making of the owner, and gives the first word. */
    Term share() {
        Term first = unshared;
        if (first == null || !exists()) {
            throw new Inconclusive("the field " + field.field().name + " may be left without an atomic");
        }
        unshared = null;
        return first;
    }

    /** Whether an access to a field may be one to the word, or to that of another owner. */
    boolean isIn(FieldNode accessed, @Nullable SymbolicValue holder) {
        return accessed.equals(field.field())
                && !(holder instanceof Instance other && !other.isUnknown() && !other.equals(owner));
    }

    boolean exists() {
        return !field.isInAnAtomic() || !atomic.equals(Instance.NULL);
    }

    boolean isReachedBy(Instance object) {
        return object.equals(handle)
                || object.equals(foreignAtomic)
                || (object.equals(atomic) && !object.equals(Instance.NULL));
    }

    /** A new object. A further owner has a word of its own, whose first value is proved with the constructors. */
    Instance make(String type) {
        if (inFactory && type.equals(field.type()) && machine.branches.choose(2) == 0) {
            inFactory = false;
            owner = new Instance(type);
            return owner;
        }
        return !field.isStatic() && machine.program.isSubtype(type, field.declarer())
                ? Instance.unknown()
                : new Instance(type);
    }

    SymbolicValue readField(Site site, @Nullable SymbolicValue holder) {
        boolean foreign = isForeign(site, holder);
        if (field.isInAnAtomic()) {
            return foreign ? foreignAtomic : atomic;
        }
        return access(site, isVolatile() ? "get" : "getPlain", foreign, List.of());
    }

    void writeField(Site site, @Nullable SymbolicValue holder, SymbolicValue value) {
        boolean foreign = isForeign(site, holder);
        if (!field.isInAnAtomic()) {
            access(site, isVolatile() ? "set" : "setPlain", foreign, List.of(value));
            return;
        }
        Instance given = (Instance) value;
        if (unshared == null || !atomic.equals(Instance.NULL) || !given.isAtomic() || given.escaped) {
            throw AbruptEnd.unfollowed("an atomic that others may hold too", site);
        }
        atomic = given;
        unshared = (Term) given.elements.get(0);
    }

    /** A call on the atomic or on a handle. */
    SymbolicValue call(Site site, MethodInsnNode call, Instance receiver, List<SymbolicValue> operands) {
        if (!receiver.equals(handle)) {
            return access(site, call.name, receiver.equals(foreignAtomic), operands);
        }
        boolean plain = call.owner.equals("java/lang/invoke/VarHandle") && call.name.matches("get|set");
        boolean weakVolatile = call.owner.endsWith("Handle") && call.name.equals("weakCompareAndSet");
        String name = call.name + (plain ? "Plain" : weakVolatile ? "Volatile" : "");
        boolean foreign = !field.isStatic() && isForeign(site, operands.get(0));
        SymbolicValue answer = access(site, name, foreign, operands.subList(field.isStatic() ? 0 : 1, operands.size()));
        Type wanted = Type.getReturnType(call.desc);
        return switch (wanted.getSort()) {
            case Type.VOID, Type.BOOLEAN -> answer;
            case Type.INT, Type.LONG -> ((Term) answer).resize(wanted.getSize() * Integer.SIZE);
            default -> machine.unknown(site, "a word as a " + wanted.getClassName(), wanted);
        };
    }

    /** Runs a method of the atomic or of a handle as one step. */
    private SymbolicValue access(Site site, String name, boolean foreign, List<SymbolicValue> operands) {
        Term own = unshared;
        if (own != null) {
            if (owner.escaped) {
                throw AbruptEnd.unfollowed("the word of an object that its constructor has given away", site);
            }
            AtomicStep step = AtomicStep.of(machine, site, name, own, operands);
            unshared = step.written() == null ? own : step.written();
            return step.answer();
        }
        int position = accesses.size();
        Term seen = field.seenBy(position);
        boolean weak = AtomicStep.isWeak(name);
        // The bare weakCompareAndSet of an atomic has the effects of a plain access.
        boolean plain = name.endsWith("Plain") || name.equals("weakCompareAndSet");
        Sight sight = foreign ? Sight.FOREIGN : plain ? Sight.STALE : weak ? Sight.COHERENT : Sight.LATEST;
        // It counts as a read even if its function throws.
        accesses.add(new Access(site, name, weak, sight, seen, null, Formula.TRUE));
        AtomicStep step = AtomicStep.of(machine, site, name, seen, operands);
        if (accesses.size() > position + 1) {
            throw AbruptEnd.unfollowed("an update whose function itself uses the word", site);
        }
        if (name.equals("setPlain") || (name.equals("getPlain") && seen.bits() == Long.SIZE)) {
            throw AbruptEnd.unfollowed("a plain access to the word, which need not be atomic or ordered,", site);
        }
        if (step.written() != null) {
            Sight found = foreign ? sight : Sight.LATEST;
            accesses.set(
                    position, new Access(site, name, weak, found, seen, step.written(), machine.branches.formula()));
        }
        return step.answer();
    }

    private boolean isVolatile() {
        return (field.field().access & Opcodes.ACC_VOLATILE) != 0;
    }

    /** Of another object's word the invariants are known only if it is of the class under proof. */
    private boolean isForeign(Site site, @Nullable SymbolicValue holder) {
        if (holder == null || machine.heap.dereference(holder).equals(owner)) {
            return false;
        }
        String type = site.instruction() instanceof FieldInsnNode access ? access.owner : field.declarer();
        if (unshared != null || !machine.program.isSubtype(type, field.type())) {
            throw AbruptEnd.unfollowed("the word of another object", site);
        }
        return true;
    }
}
