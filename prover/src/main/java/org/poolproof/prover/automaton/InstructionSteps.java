package org.poolproof.prover.automaton;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.prover.automaton.AbstractValue.Constant;
import org.poolproof.prover.automaton.AbstractValue.KnownLimits;
import org.poolproof.prover.automaton.AbstractValue.Lambda;
import org.poolproof.prover.automaton.AbstractValue.NewThread;
import org.poolproof.prover.automaton.AbstractValue.Owned;
import org.poolproof.prover.automaton.AbstractValue.Range;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.automaton.Event.Kind;
import org.poolproof.prover.automaton.Event.Result;
import org.poolproof.prover.automaton.Successors.Successor;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Inconclusive;

/** Runs one instruction of core on facts. One that is not named here is unfollowed. */
@SuppressWarnings("EnumOrdinal") // An event carries a constant as its ordinal.
final class InstructionSteps implements Opcodes {
    private static final Map<AbstractValue, String> EXCEPTIONS = Map.of(
            Token.INTERRUPTED_EXCEPTION,
            "java/lang/InterruptedException",
            Token.OUT_OF_MEMORY,
            "java/lang/OutOfMemoryError");

    private final CoreShape shape;
    private final FieldSteps fields;
    private final CallSteps calls;

    InstructionSteps(CoreShape shape) {
        this.shape = shape;
        fields = new FieldSteps(shape);
        calls = new CallSteps(shape);
    }

    /** Whether the next instruction only moves a value, so that a step changes the state in place. */
    boolean isMove(LocalState state) {
        int opcode = state.top().code.at(state.top().index).getOpcode();
        return state.top().stage == 0
                && (opcode <= LCONST_1
                        || opcode == ILOAD
                        || opcode == ALOAD
                        || opcode == ISTORE
                        || opcode == ASTORE
                        || opcode == DUP);
    }

    /** The ways on from a state, which is used up. */
    List<Successor> step(LocalState state) {
        Successors out = new Successors(state);
        try {
            if (state.top().stage == LocalState.THROWING) {
                unwind(state, out);
            } else {
                step(out.site.instruction(), state, out);
            }
        } catch (Inconclusive e) {
            out.add(Kind.UNFOLLOWED, e.reason(), null);
        }
        return out.all;
    }

    private void step(AbstractInsnNode at, LocalState state, Successors out) {
        int opcode = at.getOpcode();
        if (at instanceof MethodInsnNode call) {
            calls.call(call, out);
        } else if (at instanceof JumpInsnNode jump && opcode != JSR) {
            jump(jump, state, out);
        } else if (MethodBody.returns(opcode)) {
            leave(state, opcode == RETURN ? Token.DEAD : state.pop(), false, out);
        } else if (opcode == ATHROW) {
            out.add(state.raise(EXCEPTIONS.containsKey(state.peek()) ? state.peek() : Token.OTHER_EXCEPTION));
        } else if (opcode == MONITORENTER) {
            CallSteps.lock(state.pop(), state.answer(Token.DEAD), out);
        } else if (opcode == MONITOREXIT && state.lockDepth > 0) {
            state.pop();
            CallSteps.unlock(state.answer(Token.DEAD), out);
        } else if (opcode == GETFIELD) {
            fields.read((FieldInsnNode) at, out);
        } else if (opcode == PUTFIELD) {
            fields.write((FieldInsnNode) at, out);
        } else if (opcode == NEW && ((TypeInsnNode) at).desc.equals(shape.worker)) {
            out.mayRunOutOfMemory();
            fields.makeWorker(out);
        } else {
            out.add(state.answer(value(at, state, out)));
        }
    }

    /** What an instruction that only moves or computes values leaves on the stack. */
    private AbstractValue value(AbstractInsnNode at, LocalState state, Successors out) {
        int opcode = at.getOpcode();
        List<AbstractValue> locals = state.top().locals;
        return switch (opcode) {
            case -1, NOP -> Token.DEAD;
            case ACONST_NULL -> Token.NULL;
            case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 -> Range.of(opcode - ICONST_0);
            case BIPUSH, SIPUSH -> Range.of(((IntInsnNode) at).operand);
            case LCONST_0, LCONST_1 -> Token.WIDE;
            case LDC -> {
                Object constant = ((LdcInsnNode) at).cst;
                if (!(constant instanceof Integer || constant instanceof Long || constant instanceof String)) {
                    throw out.unfollowed("the constant " + constant);
                }
                yield constant instanceof Integer number
                        ? Range.of(number)
                        : constant instanceof Long ? Token.WIDE : Token.SOME;
            }
            case ILOAD, LLOAD, ALOAD -> locals.get(((VarInsnNode) at).var);
            case ISTORE, LSTORE, ASTORE -> {
                locals.set(((VarInsnNode) at).var, state.pop());
                yield Token.DEAD;
            }
            case IINC -> {
                IincInsnNode count = (IincInsnNode) at;
                locals.set(count.var, Range.of(locals.get(count.var)).plus(Range.of(count.incr)));
                yield Token.DEAD;
            }
            case POP, POP2 -> drop(state, opcode == POP2 && state.peek() != Token.WIDE ? 2 : 1, Token.DEAD);
            case DUP -> state.peek();
            case DUP_X1 -> {
                state.top().stack.add(state.top().stack.size() - 2, state.peek());
                yield Token.DEAD;
            }
            case IADD -> {
                Range second = Range.of(state.pop());
                yield Range.of(state.pop()).plus(second);
            }
            case ISUB, IMUL, IAND, IOR, IXOR, ISHL, ISHR, IUSHR, LCMP -> drop(state, 2, Range.ANY);
            case INEG, L2I -> drop(state, 1, Range.ANY);
            case LADD, LSUB, LMUL -> drop(state, 2, Token.WIDE);
            case I2L -> drop(state, 1, Token.WIDE);
            case CHECKCAST -> {
                if (state.peek() != Token.ANY || !((TypeInsnNode) at).desc.equals(CoreShape.LIMITS)) {
                    yield state.pop();
                }
                yield drop(state.replace(LimitSteps.PROPOSED, KnownLimits.ANY), 1, LimitSteps.PROPOSED);
            }
            case GETSTATIC -> {
                FieldInsnNode access = (FieldInsnNode) at;
                if (!shape.program.isField(access, ACC_ENUM)) {
                    throw out.unfollowed("the static field " + access.name);
                }
                yield new Constant(access.owner, access.name);
            }
            case ANEWARRAY -> {
                out.mayRunOutOfMemory();
                yield drop(state, 1, Token.SOME);
            }
            case NEW -> {
                out.mayRunOutOfMemory();
                AbstractValue byType = shape.any(Type.getObjectType(((TypeInsnNode) at).desc));
                yield byType == Token.ANY ? Token.SOME : byType;
            }
            case INVOKEDYNAMIC -> {
                InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) at;
                out.mayRunOutOfMemory();
                List<AbstractValue> captured = state.pop(Type.getArgumentCount(call.desc));
                if (call.bsm.getName().equals("metafactory")
                        && captured.stream().noneMatch(Lambda.class::isInstance)) {
                    yield new Lambda((Handle) call.bsmArgs[1], captured);
                }
                if (!call.bsm.getName().equals("makeConcatWithConstants")
                        || !captured.stream().allMatch(fact -> fact instanceof Range || fact == Token.WIDE)) {
                    throw out.unfollowed("a dynamic call");
                }
                yield Token.SOME;
            }
            default -> throw out.unfollowed("the instruction with opcode " + opcode);
        };
    }

    private static AbstractValue drop(LocalState state, int count, AbstractValue answer) {
        state.pop(count);
        return answer;
    }

    private void jump(JumpInsnNode jump, LocalState state, Successors out) {
        int opcode = jump.getOpcode();
        int target = out.site.code().indexOf(jump.label);
        if (opcode == GOTO) {
            out.add(state.jump(target));
            return;
        }
        boolean withNull = opcode == IFNULL || opcode == IFNONNULL;
        AbstractValue second = withNull ? Token.NULL : opcode <= IFLE ? Range.of(0) : state.pop();
        AbstractValue first = state.pop();
        int comparison = opcode <= IFLE ? opcode - IFEQ + IF_ICMPEQ : opcode;
        for (boolean taken : new boolean[] {true, false}) {
            int relation = IF_ICMPEQ + ((comparison - IF_ICMPEQ) ^ (taken ? 0 : 1));
            if (opcode >= IF_ACMPEQ
                    ? canBe(first, second, taken == (opcode == IFNULL || opcode == IF_ACMPEQ))
                    : Range.of(first).canBe(relation, Range.of(second))) {
                LocalState next = state.copy().jump(taken ? target : out.site.index() + 1);
                if (relation == IF_ICMPLE || relation == IF_ICMPLT) {
                    atMost(Range.of(first), Range.of(second), next, out);
                } else if (relation == IF_ICMPGE || relation == IF_ICMPGT) {
                    atMost(Range.of(second), Range.of(first), next, out);
                } else {
                    out.add(next);
                }
            }
        }
    }

    private static void atMost(Range value, Range bound, LocalState next, Successors out) {
        LimitSteps.atMost(value, bound, next);
        if (GrowthSteps.showsMaximum(value, bound)) {
            out.add(Kind.FINDS_MAXIMUM, "finds the count at the maximum", next);
        } else {
            out.add(next);
        }
    }

    /** Whether two references can be the same, or can differ. */
    private static boolean canBe(AbstractValue one, AbstractValue other, boolean same) {
        if (isExact(one) && isExact(other)) {
            return one.equals(other) == same;
        }
        if (!same) {
            return true;
        }
        Set<AbstractValue> both = new HashSet<>(List.of(one, other));
        if (both.contains(Token.NULL)) {
            return !Collections.disjoint(both, Set.of(Token.ANY, Token.NOT_SELF, Token.FOREIGN));
        }
        return !both.contains(Token.SELF)
                || both.stream().noneMatch(fact -> fact == Token.NOT_SELF || fact instanceof NewThread);
    }

    private static boolean isExact(AbstractValue fact) {
        return fact == Token.NULL || fact == Token.SELF || fact instanceof Constant || fact instanceof Owned;
    }

    /** Takes an exception to each handler that may catch it, or else out of its frame. */
    private void unwind(LocalState state, Successors out) {
        String known = EXCEPTIONS.get(state.peek());
        for (TryCatchBlockNode block : out.site.code().handlers(out.site.index())) {
            boolean surely = block.type == null
                    || block.type.equals("java/lang/Throwable")
                    || (known != null && shape.program.isSubtype(known, block.type));
            if (surely || known == null) {
                out.add(state.copy().jump(out.site.code().indexOf(block.handler)));
            }
            if (surely) {
                return;
            }
        }
        leave(state, state.peek(), true, out);
    }

    private void leave(LocalState state, AbstractValue value, boolean thrown, Successors out) {
        state.frames.remove(state.frames.size() - 1);
        boolean requeued = !state.frames.isEmpty() && state.top().stage == HostSteps.RUNNING;
        if (!state.frames.isEmpty() && !requeued) {
            LocalState next = thrown ? state.raise(value) : state.answer(value);
            if (out.site.code().is(ACC_SYNCHRONIZED)) {
                CallSteps.unlock(next, out);
            } else {
                out.add(next);
            }
            return;
        }
        FieldSteps.requireHarmless(value == Token.MONITOR ? Token.SOME : value, out);
        if (!requeued && state.ownsRegistered()) {
            out.add(Kind.LEAVES_WORKER, out.site.code().name() + " ends", null);
            return;
        }
        Event.Entry entry = requeued ? Event.Entry.REQUEUE : state.entry;
        if (!thrown && !(value instanceof Constant) && (requeued || entry == Event.Entry.SUBMIT)) {
            throw out.unfollowed("the answer to a submission");
        }
        boolean succeeds = entry == Event.Entry.AWAIT_TERMINATION
                ? !value.equals(Range.of(false))
                : value instanceof Constant answer && answer.name().equals("SUCCEEDED");
        Result returned = value == Token.DRAINED ? Result.HANDS_BACK : succeeds ? Result.SUCCEEDS : Result.RETURNS;
        Result result = thrown ? Result.THROWS : returned;
        String returns = value instanceof Constant answer ? " returns " + answer.name() : " returns";
        String text = out.site.code().name() + (thrown ? " ends by the exception" : returns);
        if (requeued) {
            state.top().stage = HostSteps.REQUEUED;
        }
        out.add(Kind.END, result.ordinal(), entry.ordinal(), text, requeued ? state : null);
    }
}
