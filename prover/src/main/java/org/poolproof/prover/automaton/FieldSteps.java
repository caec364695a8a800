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
    private static final String THREAD = "Ljava/lang/Thread;";

    private final CoreShape shape;

    FieldSteps(CoreShape shape) {
        this.shape = shape;
    }

    void makeWorker(Successors out) {
        LocalState state = out.state;
        if (state.workers.size() > MAX_OWNED) {
            throw out.unfollowed("so many workers of one thread's");
        }
        Owned made = new Owned(state.workers.size());
        LocalState chosen = state.copy();
        chosen.workers.add(new OwnWorker(true, Map.of()));
        if (!state.ownsChosen()) {
            out.add(Kind.CHOOSE_WORKER, "makes the chosen worker", chosen.answer(made));
        }
        state.workers.add(new OwnWorker(false, Map.of()));
        out.add(state.answer(made));
    }

    void read(FieldInsnNode access, Successors out) {
        AbstractValue holder = out.operands(1).get(0);
        AbstractValue byType = shape.any(Type.getType(access.desc));
        boolean plain = !shape.program.isField(access, Opcodes.ACC_VOLATILE | Opcodes.ACC_FINAL);
        // Of another thread's worker any value is taken, and a volatile link has published it.
        if (plain && out.state.lockDepth == 0 && !access.owner.equals(shape.worker)) {
            throw out.unfollowed("a read without the lock of " + access.name + ", which is not volatile,");
        } else if (holder == Token.NULL) {
            out.add(out.state.raise(Token.OTHER_EXCEPTION));
        } else if (byType == Token.FOREIGN) {
            readLink(access, holder, out);
        } else if (MEMBERS.contains(holder) && access.desc.equals(THREAD)) {
            readThread(holder, out);
        } else if (access.owner.equals(shape.worker)) {
            out.answer(ofWorker(access, holder, byType, out.state));
        } else if (access.owner.equals(CoreShape.LIMITS)) {
            LimitSteps.readSize(access, holder, out);
        } else if (byType instanceof KnownLimits) {
            LimitSteps.readLimits(shape.growth != null, out);
        } else {
            out.answer(shape.growth == null ? byType : shape.growth.read(access, byType));
        }
    }

    /** The first or the next worker of a linked set. */
    private void readLink(FieldInsnNode access, AbstractValue holder, Successors out) {
        boolean isNext = access.owner.equals(shape.worker);
        if (out.state.lockDepth == 0
                || !out.site.code().loops()
                || !shape.links.isWalked(access)
                || (isNext && !MEMBERS.contains(holder))) {
            out.answer(Token.NULL);
            out.answer(Token.FOREIGN);
        } else if (!isNext && out.state.top().stage == 0) {
            out.add(Kind.WALK_BEGINS, "begins to walk the worker set", out.atStage(1));
        } else {
            out.answer(Token.NULL, Kind.WALK_ENDS, "has walked the worker set");
            // Only the last worker that a walk has met may be written, so that each token stands for one worker.
            out.state.replace(FieldSteps::asForeign);
            out.answer(Token.CHOSEN_MEMBER, Kind.WALK_MEETS_CHOSEN, "finds the chosen worker");
            out.answer(Token.MEMBER);
        }
    }

    private static AbstractValue asForeign(AbstractValue fact) {
        return MEMBERS.contains(fact) ? Token.FOREIGN : fact == Token.MEMBERS_FLAG ? Token.FOREIGN_FLAG : fact;
    }

    private static void readThread(AbstractValue member, Successors out) {
        if (member == Token.CHOSEN_MEMBER) {
            out.answer(Token.NULL, Kind.HAS_THREAD, 0, 0, "finds that the chosen worker has no thread");
            out.answer(Token.CHOSEN_THREAD, Kind.HAS_THREAD, 1, 0, "finds the chosen worker's thread");
            return;
        }
        if (member == Token.MEMBER) {
            out.answer(Token.NULL);
        }
        out.answer(Token.MEMBERS_THREAD);
    }

    private AbstractValue ofWorker(FieldInsnNode access, AbstractValue holder, AbstractValue byType, LocalState state) {
        boolean isFlag = access.desc.contains(Codebase.ATOMIC_INT);
        if (holder instanceof Owned owned) {
            OwnWorker worker = state.workers.get(owned.place());
            if (isFlag) {
                return worker.chosen() ? Token.CHOSEN_FLAG : Token.OWN_FLAG;
            }
            return isTracked(access)
                    ? worker.fields().getOrDefault(access.name, access.desc.equals("Z") ? Range.of(false) : Token.NULL)
                    : byType;
        }
        if (isFlag) {
            return holder == Token.CHOSEN_MEMBER
                    ? Token.CHOSEN_FLAG
                    : MEMBERS.contains(holder) ? Token.MEMBERS_FLAG : Token.FOREIGN_FLAG;
        }
        return holder == Token.STRANGERS && access.desc.equals(THREAD) ? Token.NOT_SELF : byType;
    }

    private boolean isTracked(FieldInsnNode access) {
        return access.desc.equals("Z")
                || (access.desc.startsWith("L") && shape.any(Type.getType(access.desc)) == Token.ANY);
    }

    void write(FieldInsnNode access, Successors out) {
        LocalState state = out.state;
        AbstractValue value = state.pop();
        AbstractValue holder = state.pop();
        if (value instanceof NewAtomic) {
            // An atomic is known by its field, so no copy of it may go into a second one.
            state.replace(fact -> fact instanceof NewAtomic ? Token.SOME : fact);
        }
        AbstractValue byType = shape.any(Type.getType(access.desc));
        boolean constructs =
                out.site.code().isConstructor() && out.site.code().owner.name.equals(access.owner);
        boolean ofWorker = access.owner.equals(shape.worker);
        if ((byType == Token.FOREIGN || access.desc.equals(THREAD))
                && state.frames.stream().noneMatch(frame -> shape.links.isOperation(frame.code))) {
            throw out.unfollowed("a change of " + access.name + " outside the worker set");
        } else if (ofWorker && access.desc.contains(Codebase.ATOMIC_INT)) {
            if (!(constructs
                    && holder instanceof Owned owned
                    && value instanceof NewAtomic made
                    && made.value().fitsAFlag())) {
                throw out.unfollowed("a flag that is not new, or no small constant,");
            }
            setFlag(state.workers.get(owned.place()).chosen(), made.value().least(), out);
        } else if (ofWorker && isTracked(access)) {
            writeOwn(access, holder, value, out);
        } else if (byType instanceof KnownLimits && !constructs) {
            LimitSteps.writeLimits(shape.growth != null, value, out);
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
            if (shape.growth != null && shape.program.isField(access, Opcodes.ACC_FINAL)) {
                shape.growth.writeFinal(access, value, out);
            }
            out.answer(Token.DEAD);
        }
    }

    static void setFlag(boolean chosen, int value, Successors out) {
        if (chosen) {
            out.answer(Token.DEAD, Kind.SET_FLAG, value, 0, "sets the chosen worker's flag to " + value);
        } else {
            out.answer(Token.DEAD);
        }
    }

    private void writeOwn(FieldInsnNode access, AbstractValue holder, AbstractValue value, Successors out) {
        if (!(holder instanceof Owned owned)) {
            throw out.unfollowed("a write to " + access.name + " of another thread's worker");
        }
        OwnWorker worker = out.state.workers.get(owned.place()).with(access.name, value);
        out.state.workers.set(owned.place(), worker);
        if (!access.desc.equals(THREAD)) {
            if (value != Token.TASK && value != Token.CHOSEN_TASK) {
                requireHarmless(value, out);
            }
            out.answer(Token.DEAD);
        } else if (value instanceof NewThread thread && thread.status() == Status.PRESTARTED) {
            out.breach(
                    Invariant.COUNT_EXACT,
                    "a thread that its factory started is registered, and may act without a slot.");
        } else if (out.state.lockDepth == 0
                || !(value == Token.NULL || value == Token.SELF || value instanceof NewThread)) {
            throw out.unfollowed("a worker that gets an unknown thread, or gets one without the lock,");
        } else if (worker.chosen()) {
            // What a walk has found of it may no longer be so.
            out.state.replace(Token.CHOSEN_MEMBER, Token.FOREIGN).replace(Token.CHOSEN_THREAD, Token.ANY);
            String text = value == Token.NULL ? "deregisters the chosen worker" : "registers the chosen worker";
            out.answer(Token.DEAD, Kind.ASSIGN, worker.thread(), 0, text);
        } else {
            out.answer(Token.DEAD);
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
                .replace(fact ->
                        fact == Token.MEMBERS_THREAD || fact == Token.CHOSEN_THREAD ? Token.ANY : asForeign(fact));
    }
}
