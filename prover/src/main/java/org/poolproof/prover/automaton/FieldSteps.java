package org.poolproof.prover.automaton;

import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.automaton.AbstractValue.Constant;
import org.poolproof.prover.automaton.AbstractValue.KnownLimits;
import org.poolproof.prover.automaton.AbstractValue.NewAtomic;
import org.poolproof.prover.automaton.AbstractValue.NewThread;
import org.poolproof.prover.automaton.AbstractValue.Owned;
import org.poolproof.prover.automaton.AbstractValue.Range;
import org.poolproof.prover.automaton.AbstractValue.Reading;
import org.poolproof.prover.automaton.AbstractValue.Status;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.automaton.Event.Kind;
import org.poolproof.prover.automaton.LocalState.OwnWorker;
import org.poolproof.prover.bytecode.Codebase;

/**
 * Reads and writes of fields. A worker's own fields are written by its owner alone, and so are known exactly. Of any
 * other field only the type is known. The worker set is what a walk over it finds.
 */
final class FieldSteps {
    static final Set<AbstractValue> MEMBERS = Set.of(Token.MEMBER, Token.LIVE_MEMBER, Token.CHOSEN_MEMBER);

    private static final Set<AbstractValue> HARMLESS = Set.of(
            Token.DEAD,
            Token.NULL,
            Token.ANY,
            Token.SOME,
            Token.WIDE,
            Token.DRAINED,
            Token.OTHER_EXCEPTION,
            Token.OUT_OF_MEMORY,
            Token.INTERRUPTED_EXCEPTION);
    private static final int MAX_OWNED = 3;

    private final CoreShape shape;

    FieldSteps(CoreShape shape) {
        this.shape = shape;
    }

    void makeWorker(LocalState state, Successors out) {
        if (state.workers.size() > MAX_OWNED) {
            throw out.unfollowed("so many workers of one thread's");
        }
        Owned made = new Owned(state.workers.size());
        LocalState chosen = state.copy();
        chosen.workers.add(new OwnWorker(true, Map.of()));
        if (state.workers.stream().noneMatch(OwnWorker::chosen)) {
            out.add(Kind.CHOOSE_WORKER, "makes the chosen worker", chosen.answer(made));
        }
        state.workers.add(new OwnWorker(false, Map.of()));
        out.add(state.answer(made));
    }

    void read(FieldInsnNode access, LocalState state, Successors out) {
        AbstractValue holder = state.pop();
        Type type = Type.getType(access.desc);
        AbstractValue byType = shape.any(type);
        boolean plain = (shape.program.field(access).access & (Opcodes.ACC_VOLATILE | Opcodes.ACC_FINAL)) == 0;
        // Of another thread's worker any value is taken, and a volatile link has published it.
        if (plain && state.lockDepth == 0 && !access.owner.equals(shape.worker)) {
            throw out.unfollowed("a read without the lock of " + access.name + ", which is not volatile,");
        } else if (holder == Token.NULL) {
            out.add(Successors.throwing(state, Token.OTHER_EXCEPTION));
        } else if (byType == Token.FOREIGN) {
            readLink(access, holder, state, out);
        } else if (MEMBERS.contains(holder) && access.desc.equals("Ljava/lang/Thread;")) {
            readThread(holder, state, out);
        } else if (access.owner.equals(shape.worker)) {
            out.add(state.answer(ofWorker(access, holder, state)));
        } else if (access.owner.equals(CoreShape.LIMITS)) {
            LimitSteps.readSize(access, holder, state, out);
        } else if (byType instanceof KnownLimits) {
            LimitSteps.readLimits(shape.growth != null, state, out);
        } else {
            out.add(state.answer(shape.growth == null ? byType : shape.growth.read(access, byType)));
        }
    }

    /** The first or the next worker of a linked set. */
    private void readLink(FieldInsnNode access, AbstractValue holder, LocalState state, Successors out) {
        boolean isNext = access.owner.equals(shape.worker);
        if (state.lockDepth == 0
                || !state.top().code.loops()
                || !shape.links.isWalked(access)
                || (isNext && !MEMBERS.contains(holder))) {
            out.add(state.copy().answer(Token.NULL));
            out.add(state.answer(Token.FOREIGN));
        } else if (!isNext && state.top().stage == 0) {
            state.top().stack.add(holder);
            state.top().stage = 1;
            out.add(Kind.WALK_BEGINS, "begins to walk the worker set", state);
        } else {
            out.add(Kind.WALK_ENDS, "has walked the worker set", state.copy().answer(Token.NULL));
            meetMember(state, out);
        }
    }

    private static void readThread(AbstractValue member, LocalState state, Successors out) {
        if (member == Token.CHOSEN_MEMBER) {
            out.add(
                    out.event(Kind.HAS_THREAD, 0, 0, "finds that the chosen worker has no thread"),
                    state.copy().answer(Token.NULL));
            out.add(
                    out.event(Kind.HAS_THREAD, 1, 0, "finds the chosen worker's thread"),
                    state.answer(Token.CHOSEN_THREAD));
            return;
        }
        if (member == Token.MEMBER) {
            out.add(state.copy().answer(Token.NULL));
        }
        out.add(state.answer(Token.MEMBERS_THREAD));
    }

    private static void meetMember(LocalState state, Successors out) {
        // Only the last worker that a walk has met may be written, so that each token stands for one worker.
        state.replace(fact ->
                MEMBERS.contains(fact) ? Token.FOREIGN : fact == Token.MEMBERS_FLAG ? Token.FOREIGN_FLAG : fact);
        out.add(Kind.WALK_MEETS_CHOSEN, "finds the chosen worker", state.copy().answer(Token.CHOSEN_MEMBER));
        out.add(state.answer(Token.MEMBER));
    }

    private AbstractValue ofWorker(FieldInsnNode access, AbstractValue holder, LocalState state) {
        boolean isFlag = access.desc.contains(Codebase.ATOMIC_INT);
        if (holder instanceof Owned owned) {
            OwnWorker worker = state.workers.get(owned.place());
            if (isFlag) {
                return worker.chosen() ? Token.CHOSEN_FLAG : Token.OWN_FLAG;
            }
            return isTracked(access)
                    ? worker.fields().getOrDefault(access.name, access.desc.equals("Z") ? Range.of(false) : Token.NULL)
                    : shape.any(Type.getType(access.desc));
        }
        if (isFlag) {
            return holder == Token.CHOSEN_MEMBER
                    ? Token.CHOSEN_FLAG
                    : MEMBERS.contains(holder) ? Token.MEMBERS_FLAG : Token.FOREIGN_FLAG;
        }
        return holder == Token.STRANGERS && access.desc.equals("Ljava/lang/Thread;")
                ? Token.NOT_SELF
                : shape.any(Type.getType(access.desc));
    }

    private boolean isTracked(FieldInsnNode access) {
        return access.desc.equals("Z")
                || (access.desc.startsWith("L") && shape.any(Type.getType(access.desc)) == Token.ANY);
    }

    void write(FieldInsnNode access, LocalState state, Successors out) {
        AbstractValue value = state.pop();
        AbstractValue holder = state.pop();
        if (value instanceof NewAtomic) {
            // An atomic is known by its field, so no copy of it may go into a second one.
            state.replace(fact -> fact instanceof NewAtomic ? Token.SOME : fact);
        }
        AbstractValue byType = shape.any(Type.getType(access.desc));
        boolean constructs = out.site.code().method.name.equals("<init>")
                && out.site.code().owner.name.equals(access.owner);
        boolean ofWorker = access.owner.equals(shape.worker);
        if ((byType == Token.FOREIGN || access.desc.equals("Ljava/lang/Thread;"))
                && state.frames.stream().noneMatch(frame -> shape.links.isOperation(frame.code))) {
            throw out.unfollowed("a change of " + access.name + " outside the worker set");
        } else if (ofWorker && access.desc.contains(Codebase.ATOMIC_INT)) {
            if (!(constructs
                    && holder instanceof Owned owned
                    && value instanceof NewAtomic made
                    && made.value().isConstant()
                    && made.value().least() >= 0
                    && made.value().least() < Event.FLAGS)) {
                throw out.unfollowed("a flag that is not new, or no small constant,");
            }
            setFlag(state.workers.get(owned.place()).chosen(), made.value().least(), state.answer(Token.DEAD), out);
        } else if (ofWorker && isTracked(access)) {
            writeOwn(access, holder, value, state.answer(Token.DEAD), out);
        } else if (byType instanceof KnownLimits && !constructs) {
            LimitSteps.writeLimits(shape.growth != null, value, state, out);
        } else {
            // A part of the pool goes only into a field of its own type, once.
            boolean isPart = byType != Token.ANY && byType != Token.WIDE && byType instanceof Token;

            if (isPart
                    && byType != Token.FOREIGN
                    && (!constructs || (!byType.equals(value) && !(value instanceof NewAtomic)))) {
                throw out.unfollowed("a change of " + access.name);
            }
            if (!isPart) {
                requireHarmless(value, out);
            }
            if (shape.growth != null && (shape.program.field(access).access & Opcodes.ACC_FINAL) != 0) {
                shape.growth.writeFinal(access, value, out);
            }
            out.add(state.answer(Token.DEAD));
        }
    }

    static void setFlag(boolean chosen, int value, LocalState next, Successors out) {
        if (chosen) {
            out.add(out.event(Kind.SET_FLAG, value, 0, "sets the chosen worker's flag to " + value), next);
        } else {
            out.add(next);
        }
    }

    private void writeOwn(
            FieldInsnNode access, AbstractValue holder, AbstractValue value, LocalState next, Successors out) {
        if (!(holder instanceof Owned owned)) {
            throw out.unfollowed("a write to " + access.name + " of another thread's worker");
        }
        OwnWorker worker = next.workers.get(owned.place()).with(access.name, value);
        next.workers.set(owned.place(), worker);
        if (!access.desc.equals("Ljava/lang/Thread;")) {
            if (value != Token.TASK && value != Token.CHOSEN_TASK) {
                requireHarmless(value, out);
            }
            out.add(next);
        } else if (value instanceof NewThread thread && thread.status() == Status.PRESTARTED) {
            out.breach(
                    Invariant.COUNT_EXACT,
                    "a thread that its factory started is registered, and may act without a slot.");
        } else if (next.lockDepth == 0 || !(value == Token.NULL || value == Token.SELF || value instanceof NewThread)) {
            throw out.unfollowed("a worker that gets an unknown thread, or gets one without the lock,");
        } else if (worker.chosen()) {
            // What a walk has found of it may no longer be so.
            next.replace(fact ->
                    fact == Token.CHOSEN_MEMBER ? Token.FOREIGN : fact == Token.CHOSEN_THREAD ? Token.ANY : fact);
            out.add(
                    out.event(
                            Kind.ASSIGN,
                            worker.thread(),
                            0,
                            value == Token.NULL ? "deregisters the chosen worker" : "registers the chosen worker"),
                    next);
        } else {
            out.add(next);
        }
    }

    /** Only a value by which nothing of the pool's can be reached may go where it is not followed. */
    static void requireHarmless(AbstractValue value, Successors out) {
        if (!(value instanceof Range
                || value instanceof Reading
                || value instanceof Constant
                || value instanceof KnownLimits
                || HARMLESS.contains(value))) {
            throw out.unfollowed("a part of the pool that may escape");
        }
    }

    /** Forgets what only the lock kept true. */
    static LocalState unlocked(LocalState state) {
        return LimitSteps.unlocked(state)
                .replace(fact -> !(fact instanceof Token token)
                        ? fact
                        : switch (token) {
                            case MEMBER, LIVE_MEMBER, CHOSEN_MEMBER -> Token.FOREIGN;
                            case MEMBERS_FLAG -> Token.FOREIGN_FLAG;
                            case MEMBERS_THREAD, CHOSEN_THREAD -> Token.ANY;

                            default -> fact;
                        });
    }
}
