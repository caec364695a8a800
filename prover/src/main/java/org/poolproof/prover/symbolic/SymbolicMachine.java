package org.poolproof.prover.symbolic;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.symbolic.SymbolicPath.Access;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;

/**
 * Runs bytecode on terms along one path: its jumps and exceptions. For a law, whatever it has no exact meaning for ends
 * the path as unfollowed. Around a word, what cannot write the word may give any value instead.
 */
final class SymbolicMachine implements Opcodes {
    private static final int MAX_STEPS = 100_000;
    private static final int MAX_DEPTH = 100;

    final Codebase program;
    final PathCondition branches;
    final @Nullable SharedWord word;
    final SymbolicHeap heap;
    final Invocations calls;
    final Set<Mark> marks = EnumSet.noneOf(Mark.class);
    final boolean widensAtOnce;
    int unknowns;

    /** The arguments of the method under proof, and how its object was made, as far as the path has come. */
    final List<SymbolicValue> inputs = new ArrayList<>();

    SymbolicPath.@Nullable Making making;
    int variables;

    private final Deque<Site> stack = new ArrayDeque<>();
    private int steps;

    SymbolicMachine(Codebase program, PathCondition branches, @Nullable WordField field, boolean widensAtOnce) {
        this.program = program;
        this.widensAtOnce = widensAtOnce;
        this.branches = branches;
        word = field == null ? null : new SharedWord(this, field);
        heap = new SymbolicHeap(this);
        calls = new Invocations(this);
    }

    List<Access> accesses() {
        return word == null ? List.of() : word.accesses;
    }

    /** The path that {@code body} takes on this machine. */
    SymbolicPath follow(Function<SymbolicMachine, SymbolicValue> body) {
        try {
            return path(Ending.RETURNED, body.apply(this), "");
        } catch (AbruptEnd stop) {
            return path(stop.ending, Instance.NULL, stop.detail);
        }
    }

    private SymbolicPath path(Ending ending, SymbolicValue answer, String detail) {
        return new SymbolicPath(making, inputs, branches.formula(), accesses(), ending, answer, detail, marks);
    }

    /** What the method returns, or {@link Instance#NULL}. Any other ending is a {@link AbruptEnd}. */
    SymbolicValue run(MethodBody code, List<SymbolicValue> arguments) {
        if (code.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) {
            throw new AbruptEnd(Ending.UNFOLLOWED, "cannot follow " + code.name() + ", which has no bytecode");
        }
        if (code.is(Opcodes.ACC_SYNCHRONIZED)) {
            marks.add(Mark.LOCKS);
        }
        Frame<SymbolicValue> frame = code.entry(arguments, Instance.NULL);
        LoopClosure loops = new LoopClosure(this, code.loops() ? arguments : List.of());
        for (int index = 0; ; ) {
            Site site = new Site(code, index);
            int opcode = site.instruction().getOpcode();
            if (++steps > MAX_STEPS || stack.size() > MAX_DEPTH) {
                throw AbruptEnd.unfollowed("so long a run", site);
            }
            if (code.isLoopHead(index)) {
                loops.visit(site, frame);
            }
            if (MethodBody.returns(opcode)) {
                return opcode == RETURN ? Instance.NULL : frame.pop();
            }
            stack.push(site);
            try {
                index = step(site, frame);
            } catch (AbruptEnd stop) {
                index = handler(site, stop);
                frame.clearStack();
                frame.push(stop.exception);
            } catch (AnalyzerException | IndexOutOfBoundsException | ClassCastException e) {
                throw AbruptEnd.unfollowed("operands of an unexpected type", site);
            } finally {
                stack.pop();
            }
        }
    }

    private int handler(Site site, AbruptEnd stop) {
        if (stop.ending == Ending.THREW) {
            for (TryCatchBlockNode block : site.code().handlers(site.index())) {
                if (stop.exception.equals(Instance.NULL)) {
                    throw AbruptEnd.unfollowed("a class that fails to initialize inside a try block", site);
                }
                if (block.type == null || isInstance(site, stop.exception, block.type)) {
                    return site.code().indexOf(block.handler);
                }
            }
        }
        throw stop;
    }

    /** Any value of a type, in the place of {@code what}. */
    SymbolicValue unknown(Site site, String what, Type type) {
        if (word == null) {
            throw AbruptEnd.unfollowed(what, site);
        }
        marks.add(Mark.APPROXIMATE);
        if (type.getSort() == Type.VOID || type.getSort() >= Type.ARRAY) {
            return Instance.unknown();
        }
        if (type.getSort() == Type.BOOLEAN) {
            return Term.of(branches.choose(2));
        }
        return Term.variable((type.getSize() == 2 ? "longany" : "any") + unknowns++);
    }

    /** How many calls of a method are under way. */
    long depthIn(MethodBody code) {
        return stack.stream().filter(site -> site.code().equals(code)).count();
    }

    /** Lets the instruction throw anything. Without a handler that would only cut another path short. */
    void mayThrow() {
        boolean handled = stack.stream()
                .anyMatch(site -> !site.code().handlers(site.index()).isEmpty());
        if (word != null && handled && branches.choose(2) == 1) {
            marks.add(Mark.APPROXIMATE);
            throw AbruptEnd.thrown(Instance.unknown());
        }
    }

    boolean isInstance(Site site, Instance object, String type) {
        if (type.equals(object.type) || type.equals("java/lang/Object")) {
            return true;
        }
        if (object.isUnknown()
                || object.type.startsWith("[")
                || type.startsWith("[")
                || (word != null && object.equals(word.handle))) {
            return unknown(site, "a test for the type " + type, Type.BOOLEAN_TYPE)
                    .equals(Term.of(true));
        }
        return program.isSubtype(object.type, type);
    }

    /** Runs one instruction, and gives the index of the next. */
    private int step(Site site, Frame<SymbolicValue> frame) throws AnalyzerException {
        AbstractInsnNode instruction = site.instruction();
        int opcode = instruction.getOpcode();
        if (opcode == LCMP && instruction.getNext() instanceof JumpInsnNode jump && jump.getOpcode() <= IFLE) {
            Term second = (Term) frame.pop();
            Formula jumps = ((Term) frame.pop()).compare(jump.getOpcode() - IFEQ + IF_ICMPEQ, second);
            return branches.decide(jumps) ? site.code().indexOf(jump.label) : site.index() + 2;
        }
        if (instruction instanceof JumpInsnNode jump) {
            return branches.decide(jumps(site, frame)) ? site.code().indexOf(jump.label) : site.index() + 1;
        }
        if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            Term key = (Term) frame.pop();
            List<Integer> keys = MethodBody.keys(instruction);
            int arm = 0;
            while (arm < keys.size() && !branches.decide(key.equalTo(Term.of(keys.get(arm))))) {
                arm++;
            }
            return site.code().successors(site.index()).get(arm);
        }
        if (opcode == ATHROW) {
            throw AbruptEnd.thrown(heap.dereference(frame.pop()));
        }
        if (opcode >= ACONST_NULL) {
            frame.execute(instruction, new SymbolicOperations(this, site));
        }
        return site.index() + 1;
    }

    private Formula jumps(Site site, Frame<SymbolicValue> frame) {
        int opcode = site.instruction().getOpcode();
        if (opcode == GOTO) {
            return Formula.TRUE;
        }
        if (opcode == JSR) {
            throw AbruptEnd.unfollowed("a subroutine", site);
        }
        SymbolicValue last = frame.pop();
        if (opcode == IFNULL || opcode == IFNONNULL) {
            return Formula.of(isSame(site, (Instance) last, Instance.NULL) == (opcode == IFNULL));
        }
        if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
            return Formula.of(isSame(site, (Instance) frame.pop(), (Instance) last) == (opcode == IF_ACMPEQ));
        }
        return opcode <= IFLE
                ? ((Term) last).compare(opcode - IFEQ + IF_ICMPEQ, Term.of(0))
                : ((Term) frame.pop()).compare(opcode, (Term) last);
    }

    private boolean isSame(Site site, Instance one, Instance other) {
        boolean withNull = one.equals(Instance.NULL) || other.equals(Instance.NULL);
        boolean open = one.isUnknown()
                || other.isUnknown()
                || (!withNull && (SymbolicHeap.hasNoIdentity(one) || SymbolicHeap.hasNoIdentity(other)));
        return open
                ? unknown(site, "a comparison of strings, classes or lambdas", Type.BOOLEAN_TYPE)
                        .equals(Term.of(true))
                : one.equals(other);
    }
}
