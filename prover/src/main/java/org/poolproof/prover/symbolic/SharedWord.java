package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.symbolic.Route.Access;

/** The word as one route sees it. Other threads may run between any two accesses, so each finds a new unknown. */
final class SharedWord {
    final WordField field;
    final List<Access> accesses = new ArrayList<>();

    /** Stands for each {@code VarHandle} and field updater of the word. */
    final Instance handle = new Instance("handle");

    /** The object that keeps the word; {@link Instance#NULL} if that is static, or there is no receiver. */
    Instance keeper = Instance.NULL;

    /** The atomic that holds the word, once it is in its field. */
    Instance atomic = Instance.NULL;

    /** The word while its keeper is being made and no other thread can reach it; null from then on. */
    @Nullable
    Term unshared;

    boolean givenAway;

    private final SymbolicMachine machine;

    SharedWord(SymbolicMachine machine, WordField field) {
        this.machine = machine;
        this.field = field;
        unshared = Term.of(0, field.bits());
    }

    /** Ends the making of the keeper, and gives the first word. */
    Term share() {
        Term first = unshared;
        if (first == null || (field.isInAnAtomic() && atomic.equals(Instance.NULL))) {
            throw new Undecided("the field " + field.field().name + " may be left without an atomic");
        }
        unshared = null;
        return first;
    }

    Datum readField(Site site, @Nullable Datum holder) {
        requireKeeper(site, holder);
        return field.isInAnAtomic() ? atomic : access(site, isVolatile() ? "get" : "getPlain", false, List.of());
    }

    void writeField(Site site, @Nullable Datum holder, Datum value) {
        requireKeeper(site, holder);
        if (!field.isInAnAtomic()) {
            access(site, isVolatile() ? "set" : "setPlain", false, List.of(value));
            return;
        }
        Instance given = (Instance) value;
        if (unshared == null || !atomic.equals(Instance.NULL) || !given.isAtomic() || given.escaped) {
            throw Stop.unfollowed("an atomic that others may hold too", site);
        }
        atomic = given;
        unshared = (Term) given.elements.get(0);
    }

    Datum callHandle(Site site, MethodInsnNode call, List<Datum> operands) {
        if (!field.isStatic()) {
            requireKeeper(site, operands.get(0));
        }
        boolean onVarHandle = call.owner.equals("java/lang/invoke/VarHandle");
        Datum answer =
                access(site, call.name, onVarHandle, operands.subList(field.isStatic() ? 0 : 1, operands.size()));
        Type wanted = Type.getReturnType(call.desc);
        return switch (wanted.getSort()) {
            case Type.VOID, Type.BOOLEAN -> answer;
            case Type.INT, Type.LONG -> ((Term) answer).resize(wanted.getSize() * Integer.SIZE);
            default -> machine.unknown(site, "a word as a " + wanted.getClassName(), wanted);
        };
    }

    /** Runs a method of the atomic or of a handle as one step. */
    Datum access(Site site, String name, boolean onVarHandle, List<Datum> operands) {
        Term own = unshared;
        if (own != null) {
            if (keeper.escaped) {
                throw Stop.unfollowed("the word of an object that its constructor has given away", site);
            }
            AtomicStep step = AtomicStep.of(machine, site, name, own, operands);
            unshared = step.written() == null ? own : step.written();
            return step.answer();
        }
        int position = accesses.size();
        Term seen = field.seenBy(position);
        AtomicStep step = AtomicStep.of(machine, site, name, seen, operands);
        if (accesses.size() > position) {
            throw Stop.unfollowed("an update whose function itself uses the word", site);
        }
        if (AtomicStep.isPlain(name, onVarHandle) && (step.written() != null || seen.bits() == Long.SIZE)) {
            throw Stop.unfollowed("a plain access to the word, which need not be atomic or ordered,", site);
        }
        accesses.add(new Access(site, name, AtomicStep.isWeak(name, onVarHandle), seen, step.written()));
        return step.answer();
    }

    private boolean isVolatile() {
        return (field.field().access & Opcodes.ACC_VOLATILE) != 0;
    }

    private void requireKeeper(Site site, @Nullable Datum holder) {
        if (holder != null && (!holder.equals(keeper) || holder.equals(Instance.NULL))) {
            throw Stop.unfollowed("the word of another object", site);
        }
    }
}
