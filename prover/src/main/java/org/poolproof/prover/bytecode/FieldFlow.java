package org.poolproof.prover.bytecode;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;

/** A data-flow analysis of one method: where the objects go that some of its instructions load. */
public final class FieldFlow extends BasicInterpreter {
    private static final BasicValue LOADED = new BasicValue(Type.getObjectType("loaded"));

    /** An instruction whose operand number {@code position} may be such an object. */
    public record Use(Site site, int position) {}

    private final MethodBody code;
    private final Predicate<AbstractInsnNode> loads;
    private final Set<Use> uses = new LinkedHashSet<>();

    private FieldFlow(MethodBody code, Predicate<AbstractInsnNode> loads) {
        super(ASM9);
        this.code = code;
        this.loads = loads;
    }

    /** Each use but a move between locals and the stack. */
    public static Set<Use> usesIn(MethodBody code, Predicate<AbstractInsnNode> loads) {
        FieldFlow flow = new FieldFlow(code, loads);
        try {
            if (code.has(loads)) {
                new Analyzer<>(flow).analyze(code.owner.name, code.method);
            }
        } catch (AnalyzerException e) {
            throw new Inconclusive("cannot read the bytecode of " + code.name() + ": " + e.getMessage());
        }
        return flow.uses;
    }

    private @Nullable BasicValue note(
            AbstractInsnNode at, List<? extends BasicValue> operands, @Nullable BasicValue result) {
        IntStream.range(0, operands.size())
                .filter(position -> LOADED.equals(operands.get(position)))
                .forEach(position -> uses.add(new Use(new Site(code, code.indexOf(at)), position)));
        return loads.test(at) ? LOADED : result;
    }

    @Override
    public BasicValue newOperation(AbstractInsnNode at) throws AnalyzerException {
        return loads.test(at) ? LOADED : super.newOperation(at);
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode at, BasicValue value) throws AnalyzerException {
        return note(at, List.of(value), super.unaryOperation(at, value));
    }

    @Override
    public @Nullable BasicValue binaryOperation(AbstractInsnNode at, BasicValue first, BasicValue second)
            throws AnalyzerException {
        return note(at, List.of(first, second), super.binaryOperation(at, first, second));
    }

    @Override
    public @Nullable BasicValue ternaryOperation(
            AbstractInsnNode at, BasicValue array, BasicValue index, BasicValue value) {
        return note(at, List.of(array, index, value), null);
    }

    @Override
    public @Nullable BasicValue naryOperation(AbstractInsnNode at, List<? extends BasicValue> values)
            throws AnalyzerException {
        return note(at, values, super.naryOperation(at, values));
    }

    @Override
    public BasicValue merge(BasicValue one, BasicValue other) {
        return LOADED.equals(one) || LOADED.equals(other) ? LOADED : super.merge(one, other);
    }
}
