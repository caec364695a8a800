package org.poolproof.prover.word;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.symbolic.AtomicStep;
import org.poolproof.prover.symbolic.WordField;

/** Follows a word's atomic, and its handles, through one method. They may only be given to a call. */
final class WordUses extends BasicInterpreter {
    private static final BasicValue WORD = new BasicValue(Type.getObjectType("word"));

    private final Codebase program;
    private final MethodBody code;
    private final WordField word;
    private final Set<Site> writes = new LinkedHashSet<>();

    private WordUses(Codebase program, MethodBody code, WordField word) {
        super(ASM9);
        this.program = program;
        this.code = code;
        this.word = word;
    }

    /** The instructions of a method that may write the word. */
    static Set<Site> writesIn(Codebase program, MethodBody code, WordField word) {
        WordUses uses = new WordUses(program, code, word);
        if (code.sites().stream().anyMatch(site -> uses.isWay(site.instruction()))) {
            try {
                new Analyzer<>(uses).analyze(code.owner.name, code.method);
            } catch (AnalyzerException e) {
                throw e.getCause() instanceof Inconclusive escape
                        ? escape
                        : new Inconclusive("cannot read the bytecode of " + code.name() + ": " + e.getMessage());
            }
        }
        return uses.writes;
    }

    private boolean isWay(AbstractInsnNode at) {
        if (!(at instanceof FieldInsnNode access)
                || !(access.name.equals(word.field().name)
                        || word.handles().stream().anyMatch(handle -> handle.name.equals(access.name)))) {
            return false;
        }
        // A class that only shares an ancestor with the owner's has words of its own.
        boolean mayBeOwner = word.isStatic()
                || program.isSubtype(word.type(), access.owner)
                || program.isSubtype(access.owner, word.type());
        return program.field(access).equals(word.field())
                ? mayBeOwner
                : word.handles().contains(program.field(access));
    }

    /** Takes in an access to a field. True if it loads the atomic or a handle. */
    private boolean loads(AbstractInsnNode at) {
        if (!isWay(at)) {
            return false;
        }
        boolean isReference = ((FieldInsnNode) at).desc.startsWith("L");
        if (at.getOpcode() == GETFIELD || at.getOpcode() == GETSTATIC) {
            return isReference;
        }
        if (!isReference) {
            writes.add(siteOf(at));
        } else if (!code.method.name.equals(at.getOpcode() == PUTFIELD ? "<init>" : "<clinit>")) {
            throw WordScan.escape("through its field", siteOf(at));
        }
        return false;
    }

    @Override
    public BasicValue newOperation(AbstractInsnNode at) throws AnalyzerException {
        return loads(at) ? WORD : super.newOperation(at);
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode at, BasicValue value) throws AnalyzerException {
        keep(at, List.of(value));
        return loads(at) ? WORD : super.unaryOperation(at, value);
    }

    @Override
    public @Nullable BasicValue binaryOperation(AbstractInsnNode at, BasicValue first, BasicValue second)
            throws AnalyzerException {
        keep(at, List.of(first, second));
        return loads(at) ? WORD : super.binaryOperation(at, first, second);
    }

    @Override
    public @Nullable BasicValue ternaryOperation(
            AbstractInsnNode at, BasicValue array, BasicValue index, BasicValue value) throws AnalyzerException {
        keep(at, List.of(value));
        return super.ternaryOperation(at, array, index, value);
    }

    @Override
    public @Nullable BasicValue naryOperation(AbstractInsnNode at, List<? extends BasicValue> values)
            throws AnalyzerException {
        if (at instanceof MethodInsnNode call && at.getOpcode() == INVOKEVIRTUAL && WORD.equals(values.get(0))) {
            keep(at, values.subList(1, values.size()));
            if (!AtomicStep.READS.contains(call.name)) {
                writes.add(siteOf(at));
            }
        } else if (at instanceof MethodInsnNode && !makesText(at) && values.contains(WORD)) {
            // A helper may write it. The symbolic run follows the helper, and refuses one that keeps it.
            writes.add(siteOf(at));
        } else if (!makesText(at) && !bindsARead(at)) {
            keep(at, values);
        }
        return super.naryOperation(at, values);
    }

    private static boolean bindsARead(AbstractInsnNode at) {
        return at instanceof InvokeDynamicInsnNode made
                && made.bsm.getName().equals("metafactory")
                && WordField.isRead((Handle) made.bsmArgs[1]);
    }

    private static boolean makesText(AbstractInsnNode at) {
        return at instanceof InvokeDynamicInsnNode dynamic
                ? dynamic.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory")
                : at instanceof MethodInsnNode call
                        && call.owner.equals("java/lang/String")
                        && call.name.equals("valueOf");
    }

    @Override
    public BasicValue merge(BasicValue one, BasicValue other) {
        return WORD.equals(one) || WORD.equals(other) ? WORD : super.merge(one, other);
    }

    private void keep(AbstractInsnNode at, List<? extends BasicValue> operands) {
        if (operands.contains(WORD)) {
            throw WordScan.escape("from " + code.name(), siteOf(at));
        }
    }

    private Site siteOf(AbstractInsnNode at) {
        return new Site(code, code.indexOf(at));
    }
}
