package org.poolproof.prover.ownership;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.ownership.Fact.Plain;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.Term;

/** Follows every path through one call of one method, breadth first. Paths are never merged unless their facts agree. */
final class Activation implements Opcodes {
    private static final int MAX_STATES = 200_000;

    private record State(int index, Frame<Fact> frame, World world, List<String> steps) {}

    private final Ownership analysis;
    private final MethodBody code;
    private final Set<Integer> callersKeys;
    private final Queue<State> pending = new ArrayDeque<>();
    private final Set<List<Object>> seen = new HashSet<>();
    private final Map<Exit, Exit> exits = new LinkedHashMap<>();

    private Activation(Ownership analysis, MethodBody code, World world) {
        this.analysis = analysis;
        this.code = code;
        callersKeys = world.things().keySet();
    }

    static List<Exit> exitsOf(Ownership analysis, MethodBody code, List<Fact> arguments, World world) {
        Activation activation = new Activation(analysis, code, world);
        activation.reach(0, code.entry(arguments, Plain.ANY), world, List.of());
        for (State state; (state = activation.pending.poll()) != null; ) {
            try {
                activation.step(state);
            } catch (AnalyzerException | IndexOutOfBoundsException e) {
                throw new Undecided("cannot follow malformed bytecode at " + new Site(code, state.index()).where());
            }
        }
        return List.copyOf(activation.exits.values());
    }

    private void reach(int index, Frame<Fact> from, World world, List<String> steps) {
        Frame<Fact> frame = new Frame<>(from);
        List<Fact> facts = new ArrayList<>();
        for (int slot = 0; slot < frame.getLocals(); slot++) {
            if (!code.isLive(index, slot)) {
                frame.setLocal(slot, Plain.ANY);
            }
            facts.add(frame.getLocal(slot));
        }
        for (int height = 0; height < frame.getStackSize(); height++) {
            facts.add(frame.getStack(height));
        }
        World reachable = world.retaining(facts, callersKeys);
        if (seen.add(List.of(index, facts, reachable))) {
            pending.add(new State(index, frame, reachable, steps));
        }
        if (seen.size() > MAX_STATES) {
            throw new Undecided(code.name() + " has more than " + MAX_STATES + " states");
        }
    }

    private void leave(Exit exit) {
        Exit trimmed =
                exit.breach() != null ? exit : exit.in(exit.world().retaining(List.of(exit.answer()), callersKeys));
        exits.putIfAbsent(trimmed.withoutSteps(), trimmed);
    }

    private void step(State state) throws AnalyzerException {
        Site site = new Site(code, state.index());
        AbstractInsnNode instruction = site.instruction();
        Frame<Fact> frame = state.frame();
        int opcode = instruction.getOpcode();
        if (MethodBody.returns(opcode)) {
            leave(Exit.returning(opcode == RETURN ? Plain.ANY : frame.pop(), state.world())
                    .after(state.steps()));
        } else if (opcode == ATHROW) {
            raise(
                    site,
                    frame,
                    Exit.throwing(state.world()).after(site, "throws").after(state.steps()));
        } else if (instruction instanceof MethodInsnNode call) {
            call(site, call, state);
        } else if (instruction instanceof JumpInsnNode jump && opcode != GOTO) {
            branch(site, jump, state);
        } else {
            FactOperations operations = new FactOperations(analysis, site, state.world());
            if (opcode >= 0) {
                frame.execute(instruction, operations);
            }
            code.successors(state.index()).forEach(next -> reach(next, frame, operations.world, state.steps()));
        }
    }

    private void call(Site site, MethodInsnNode call, State state) {
        Frame<Fact> frame = state.frame();
        List<Fact> arguments = new ArrayList<>();
        int count = Type.getArgumentCount(call.desc) + (call.getOpcode() == INVOKESTATIC ? 0 : 1);
        while (arguments.size() < count) {
            arguments.add(0, frame.pop());
        }
        for (Exit ending : analysis.call(site, call, arguments, state.world())) {
            Exit exit = ending.after(state.steps());
            if (exit.breach() != null) {
                leave(exit);
            } else if (exit.threw()) {
                raise(site, frame, exit);
            } else {
                Frame<Fact> next = new Frame<>(frame);
                if (!call.desc.endsWith(")V")) {
                    next.push(exit.answer());
                }
                reach(site.index() + 1, next, exit.world(), exit.steps());
            }
        }
    }

    /** The exception may be of any class, so only a handler for all of them is sure to stop it. */
    private void raise(Site site, Frame<Fact> frame, Exit exit) {
        for (TryCatchBlockNode block : code.handlers(site.index())) {
            Frame<Fact> caught = new Frame<>(frame);
            caught.clearStack();
            caught.push(Plain.SOMETHING);
            int handler = code.indexOf(block.handler);
            String what = block.type == null ? "a finally block" : "catch (" + MethodBody.simpleName(block.type) + ")";
            String step = Exit.step(site, "the exception goes to " + what + " in " + code.name());
            reach(handler, caught, exit.world(), Exit.join(exit.steps(), List.of(step)));
            if (block.type == null || block.type.equals("java/lang/Throwable")) {
                return;
            }
        }
        leave(exit);
    }

    private void branch(Site site, JumpInsnNode jump, State state) {
        int opcode = jump.getOpcode();
        if (opcode == JSR) {
            throw new Undecided("cannot follow a subroutine at " + site.where());
        }
        Frame<Fact> frame = state.frame();
        Fact last = frame.pop();
        boolean onNull = opcode == IFNULL || opcode == IFNONNULL;
        Boolean taken;
        if (onNull || opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
            Boolean same = same(last, onNull ? Plain.NULL : frame.pop());
            taken = same == null ? null : Boolean.valueOf(same == (opcode == IFNULL || opcode == IF_ACMPEQ));
        } else {
            taken = opcode <= IFLE
                    ? compare(opcode - IFEQ + IF_ICMPEQ, last, new Fact.Int(0))
                    : compare(opcode, frame.pop(), last);
        }
        for (boolean jumps : List.of(false, true)) {
            if (taken != null && taken != jumps) {
                continue;
            }
            Frame<Fact> next = new Frame<>(frame);
            // A test of a local against null or 0 tells the rest of the path which it is.
            if (last == Plain.ANY
                    && (onNull || opcode == IFEQ || opcode == IFNE)
                    && jump.getPrevious() instanceof VarInsnNode load
                    && load.getOpcode() < ISTORE) {
                Fact zero = onNull ? Plain.NULL : new Fact.Int(0);
                next.setLocal(load.var, jumps == (opcode == IFNULL || opcode == IFEQ) ? zero : Plain.SOMETHING);
            }
            reach(jumps ? code.indexOf(jump.label) : site.index() + 1, next, state.world(), state.steps());
        }
    }

    /** Null if the facts do not settle it. */
    private static @Nullable Boolean compare(int opcode, Fact left, Fact right) {
        if (left instanceof Fact.Int first && right instanceof Fact.Int second) {
            return Term.of(first.value())
                    .compare(opcode, Term.of(second.value()))
                    .equals(Formula.TRUE);
        }
        if (left == Plain.SOMETHING && right.equals(new Fact.Int(0)) && opcode <= IF_ICMPNE) {
            return opcode == IF_ICMPNE;
        }
        return null;
    }

    /** Whether two references are the same; null if the facts do not settle it. */
    private static @Nullable Boolean same(Fact one, Fact other) {
        if (isExact(one) && isExact(other)) {
            return one.equals(other);
        }
        return (excludes(one, other) || excludes(other, one)) ? Boolean.FALSE : null;
    }

    private static boolean isExact(Fact fact) {
        return fact == Plain.NULL || fact == Plain.THIS_THREAD || fact instanceof Fact.Constant;
    }

    private static boolean excludes(Fact one, Fact other) {
        return (one == Plain.NULL && other.isSurelyNotNull())
                || (one == Plain.THIS_THREAD && other == Plain.NOT_THIS_THREAD)
                || (one == Plain.NOT_NEW && other.equals(ThreadFacts.NEW));
    }
}
