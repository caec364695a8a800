package org.poolproof.prover.automaton;

import static org.poolproof.prover.automaton.AbstractValue.Range.AT_LEAST_MAX;
import static org.poolproof.prover.automaton.AbstractValue.Range.LAST_COUNT;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.automaton.AbstractValue.Constant;
import org.poolproof.prover.automaton.AbstractValue.Range;
import org.poolproof.prover.automaton.AbstractValue.Reading;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.automaton.Event.Kind;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;

/**
 * What only the automaton of a pool that grows first follows: the final fields that its constructor fixes, the flags
 * that a thread finds in other workers, and whether it has seen the count at the maximum.
 */
final class GrowthSteps {
    static final Constant GROW_FIRST = new Constant(Codebase.CORE + "protocol/Growth", "GROW_FIRST");

    /** By field, the one value that each write gives it, or else {@link Token#DEAD}. */
    private final Map<String, AbstractValue> fixed = new HashMap<>();

    private final Codebase program;
    private boolean constructed;

    GrowthSteps(Codebase program) {
        this.program = program;
    }

    /** Every path through the pool's constructor has been read. Any later write has to agree with them. */
    void endConstruction() {
        constructed = true;
    }

    void writeFinal(FieldInsnNode access, AbstractValue value, Successors out) {
        String field = access.owner + "." + access.name;
        boolean exact = value instanceof Constant
                || (Type.getType(access.desc).equals(Type.BOOLEAN_TYPE)
                        && Range.of(value).isConstant());
        if (!constructed) {
            fixed.merge(
                    field,
                    exact && isWrittenBeforeUse(access) ? value : Token.DEAD,
                    (one, other) -> one.equals(other) ? one : Token.DEAD);
        } else if (!read(access, value).equals(value)) {
            throw out.unfollowed("a second value of " + access.name);
        }
    }

    /** Whether no constructor can read the field, or let other code have the object, until it has written it. */
    private boolean isWrittenBeforeUse(FieldInsnNode field) {
        for (MethodBody code : program.methods(field.owner)) {
            boolean used = code.loops();
            boolean written = false;
            for (Site site : code.isConstructor() ? code.sites() : List.<Site>of()) {
                AbstractInsnNode at = site.instruction();
                if (at instanceof FieldInsnNode access && at.getOpcode() == Opcodes.PUTFIELD) {
                    boolean isIt = access.owner.equals(field.owner) && access.name.equals(field.name);
                    if (isIt && used) {
                        return false;
                    }
                    written |= isIt;
                    used |= !program.isField(access, Opcodes.ACC_FINAL);
                } else {
                    used |= at.getOpcode() == Opcodes.GETFIELD
                            || at instanceof InvokeDynamicInsnNode
                            || (at instanceof MethodInsnNode call && !call.owner.equals("java/lang/Object"));
                }
            }
            if (code.isConstructor() && !written) {
                return false;
            }
        }
        return true;
    }

    AbstractValue read(FieldInsnNode access, AbstractValue otherwise) {
        AbstractValue value = fixed.getOrDefault(access.owner + "." + access.name, Token.DEAD);
        return constructed && value != Token.DEAD ? value : otherwise;
    }

    static void readFlag(Successors out) {
        for (int value = 0; value < Event.FLAGS; value++) {
            out.answer(Range.of(value), Kind.FINDS_FLAG, value, 0, "finds a worker whose flag is " + value);
        }
    }

    /** The thread accesses the word, so what it has read of it before is no longer its last reading. */
    static void accessWord(LocalState state) {
        state.replace(fact -> fact instanceof Reading read
                ? new Reading(read.word(), false)
                : fact instanceof Range range ? range.without(LAST_COUNT) : fact);
    }

    /** Whether a thread that finds {@code value} at most {@code bound} has seen the count at the maximum. */
    static boolean showsMaximum(Range value, Range bound) {
        return value.has(AT_LEAST_MAX) && bound.has(LAST_COUNT);
    }
}
