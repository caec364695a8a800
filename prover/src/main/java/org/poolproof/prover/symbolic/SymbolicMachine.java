package org.poolproof.prover.symbolic;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.symbolic.Route.Ending;

/** Runs bytecode on terms along one route: its jumps, calls and loops. {@link SymbolicOperations} does the other instructions. */
public final class SymbolicMachine {
    private static final int MAX_STEPS = 100_000;
    private static final int MAX_DEPTH = 100;
    private static final int MAX_TURNS = 70;
    private static final int MAX_ACCESSES = 8;

    final Codebase program;
    final Decisions trail;
    final SharedWord word;
    final SymbolicHeap heap;
    private int steps;
    private int depth;

    SymbolicMachine(Codebase program, Decisions trail) {
        this.program = program;
        this.trail = trail;
        word = new SharedWord(trail);
        heap = new SymbolicHeap(this);
    }

    /** What the method returns, or {@link Instance#NULL}. Any other ending is a {@link Stop}. */
    Datum run(MethodBody code, List<Datum> arguments) {
        Frame<Datum> frame = code.entry(arguments, Instance.NULL);
        Map<Integer, Set<List<Object>>> visits = new HashMap<>();
        int accessesAtEntry = word.accesses.size();
        depth++;
        for (int index = 0; ; ) {
            Site site = new Site(code, index);
            AbstractInsnNode instruction = site.instruction();
            if (++steps > MAX_STEPS || depth > MAX_DEPTH) {
                throw Stop.unfollowed("so long a run", site);
            }
            if (instruction instanceof LabelNode) {
                visit(site, state(site, frame, accessesAtEntry), visits.computeIfAbsent(index, at -> new HashSet<>()));
            }
            if (MethodBody.returns(instruction.getOpcode())) {
                depth--;
                return instruction.getOpcode() == RETURN ? Instance.NULL : frame.pop();
            }
            try {
                index = step(site, frame);
            } catch (Stop stop) {
                throw stop.ending == Ending.THREW && !code.handlers(index).isEmpty()
                        ? Stop.unfollowed("an exception inside a try block", site)
                        : stop;
            } catch (AnalyzerException | IndexOutOfBoundsException | ClassCastException e) {
                throw Stop.unfollowed("malformed bytecode", site);
            }
        }
    }

    /**
     * Closes a loop by induction. If it comes round to a state that it has been in, with nothing written meanwhile,
     * then all that can follow could also follow the first time, and has a route of its own.
     */
    private void visit(Site site, List<Object> state, Set<List<Object>> earlier) {
        if (!earlier.add(state)) {
            throw new Stop(Ending.RETRIES, "the loop at " + site.where() + " may never end");
        }
        if (earlier.size() > MAX_TURNS || (earlier.size() > 1 && word.accesses.size() > MAX_ACCESSES)) {
            throw Stop.unfollowed("a loop that neither ends nor returns to an earlier state", site);
        }
    }

    /** All that the rest of this call depends on. Readings that nothing yet constrains are alike, and are renamed. */
    private List<Object> state(Site site, Frame<Datum> frame, int accessesAtEntry) {
        long effects = word.writes() + heap.changes();
        Set<String> free = new HashSet<>();
        if (effects == 0 && word.accesses.size() > accessesAtEntry) {
            word.accesses.stream()
                    .skip(accessesAtEntry)
                    .forEach(access -> free.add(access.seen().smt()));
            Term.VARIABLE
                    .matcher(trail.condition().smt())
                    .results()
                    .map(MatchResult::group)
                    .forEach(free::remove);
        }
        List<Datum> values = new ArrayList<>();
        for (int slot = 0; slot < frame.getLocals(); slot++) {
            if (site.code().isLive(site.index(), slot)) {
                values.add(frame.getLocal(slot));
            }
        }
        for (int height = 0; height < frame.getStackSize(); height++) {
            values.add(frame.getStack(height));
        }
        Map<String, String> renamed = new HashMap<>();
        List<Object> state = new ArrayList<>(List.of(effects));
        for (Datum value : values) {
            state.add(value instanceof Term term ? rename(term, free, renamed) : value);
        }
        return state;
    }

    private static String rename(Term term, Set<String> free, Map<String, String> renamed) {
        if (free.isEmpty()) {
            return term.smt();
        }
        return Term.VARIABLE
                .matcher(term.smt())
                .replaceAll(name -> free.contains(name.group())
                        ? renamed.computeIfAbsent(name.group(), unused -> "free" + renamed.size())
                        : name.group());
    }

    /** Runs one instruction, and gives the index of the next. */
    private int step(Site site, Frame<Datum> frame) throws AnalyzerException {
        AbstractInsnNode instruction = site.instruction();
        int opcode = instruction.getOpcode();
        if (instruction instanceof JumpInsnNode jump) {
            return trail.decide(jumps(site, frame)) ? site.code().indexOf(jump.label) : site.index() + 1;
        }
        if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            Term key = (Term) frame.pop();
            List<Integer> keys = MethodBody.keys(instruction);
            int arm = 0;
            while (arm < keys.size() && !trail.decide(key.equalTo(Term.of(keys.get(arm))))) {
                arm++;
            }
            return site.code().successors(site.index()).get(arm);
        }
        if (opcode == ATHROW) {
            throw Stop.thrown(SymbolicHeap.dereference(frame.pop()).type);
        }
        if (opcode >= ACONST_NULL) {
            frame.execute(instruction, new SymbolicOperations(this, site));
        }
        return site.index() + 1;
    }

    private static Formula jumps(Site site, Frame<Datum> frame) {
        int opcode = site.instruction().getOpcode();
        if (opcode == GOTO) {
            return Formula.TRUE;
        }
        if (opcode == JSR) {
            throw Stop.unfollowed("a subroutine", site);
        }
        Datum last = frame.pop();
        if (opcode == IFNULL || opcode == IFNONNULL) {
            return Formula.of(last.equals(Instance.NULL) == (opcode == IFNULL));
        }
        if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
            Datum first = frame.pop();
            if (SymbolicHeap.isOpaque(first) || SymbolicHeap.isOpaque(last)) {
                throw Stop.unfollowed("a comparison of strings", site);
            }
            return Formula.of(first.equals(last) == (opcode == IF_ACMPEQ));
        }
        return opcode <= IFLE
                ? ((Term) last).compare(opcode - IFEQ + IF_ICMPEQ, Term.of(0))
                : ((Term) frame.pop()).compare(opcode, (Term) last);
    }

    /** Makes a call. Apart from the few named here, the JDK's methods are read from its bytecode like any other. */
    Datum call(Site site, MethodInsnNode call, List<Datum> arguments) {
        if (call.getOpcode() == INVOKESTATIC) {
            return switch (call.owner + "." + call.name) {
                case "org/poolproof/checker/prove/spec/Premise.assume" -> assume((Term) arguments.get(0));
                case "java/lang/Thread.onSpinWait", "java/lang/Thread.yield" -> Instance.NULL;
                case "java/lang/Integer.toHexString" -> SymbolicHeap.string();
                default -> run(program.method(call.owner, call.name, call.desc), arguments);
            };
        }
        Instance receiver = SymbolicHeap.dereference(arguments.get(0));
        if (receiver.type.equals(SharedWord.TYPE)) {
            return heap.callWord(site, call.name, receiver, arguments.subList(1, arguments.size()));
        }
        if (receiver.type.startsWith("[") && call.name.equals("clone")) {
            Instance copy = new Instance(receiver.type);
            copy.elements.addAll(receiver.elements);
            return copy;
        }
        if (call.name.equals("<init>")
                && call.owner.startsWith("java/")
                && program.extendsClass(call.owner, "java/lang/Throwable")) {
            return Instance.NULL;
        }
        MethodBody named = program.method(call.owner, call.name, call.desc);
        boolean exact = call.getOpcode() == INVOKESPECIAL || named.is(ACC_PRIVATE);
        return run(exact ? named : program.method(receiver.type, call.name, call.desc), arguments);
    }

    private Datum assume(Term condition) {
        if (trail.decide(condition.equalTo(Term.of(0)))) {
            throw new Stop(Ending.EXCLUDED, "");
        }
        return Instance.NULL;
    }
}
