package org.poolproof.prover.symbolic;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;

/** The meaning of one instruction that is no jump. ASM moves the operands. */
final class SymbolicOperations extends Interpreter<SymbolicValue> implements Opcodes {
    private static final int MAX_ARRAY_LENGTH = 1024;
    private static final Type OBJECT = Type.getType(Object.class);

    private static final BasicInterpreter TYPES = new BasicInterpreter();

    private final SymbolicMachine machine;
    private final Site site;

    SymbolicOperations(SymbolicMachine machine, Site site) {
        super(ASM9);
        this.machine = machine;
        this.site = site;
    }

    @Override
    public SymbolicValue newValue(Type type) {
        return Instance.NULL;
    }

    @Override
    public SymbolicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        int opcode = instruction.getOpcode();
        return switch (opcode) {
            case ACONST_NULL -> Instance.NULL;
            case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 -> Term.of(opcode - ICONST_0);
            case LCONST_0, LCONST_1 -> Term.of(opcode - LCONST_0, Long.SIZE);
            case BIPUSH, SIPUSH -> Term.of(((IntInsnNode) instruction).operand);
            case LDC -> machine.heap.constant(site, ((LdcInsnNode) instruction).cst);
            case GETSTATIC -> machine.heap.read(site, null);
            case NEW -> make(((TypeInsnNode) instruction).desc);
            default -> exactOrAny(null, TYPES.newOperation(instruction));
        };
    }

    @Override
    public SymbolicValue copyOperation(AbstractInsnNode instruction, SymbolicValue value) {
        return value;
    }

    @Override
    public SymbolicValue unaryOperation(AbstractInsnNode instruction, SymbolicValue value) throws AnalyzerException {
        return switch (instruction.getOpcode()) {
            case IINC -> ((Term) value).plus(Term.of(((IincInsnNode) instruction).incr));
            case GETFIELD -> machine.heap.read(site, value);
            case PUTSTATIC -> {
                machine.heap.write(site, null, value);
                yield value;
            }
            case ANEWARRAY ->
                array(Type.getObjectType(((TypeInsnNode) instruction).desc).getDescriptor(), value);
            case NEWARRAY ->
                switch (((IntInsnNode) instruction).operand) {
                    case T_INT -> array("I", value);
                    case T_LONG -> array("J", value);
                    default -> anyArray("an array of this type");
                };
            case ARRAYLENGTH -> {
                Instance array = machine.heap.dereference(value);
                yield array.isUnknown()
                        ? machine.unknown(site, "a length", Type.INT_TYPE)
                        : Term.of(array.elements.size());
            }
            case CHECKCAST -> {
                if (!value.equals(Instance.NULL)
                        && !machine.isInstance(site, (Instance) value, ((TypeInsnNode) instruction).desc)) {
                    throw AbruptEnd.thrown("ClassCastException");
                }
                yield value;
            }
            case INSTANCEOF ->
                Term.of(!value.equals(Instance.NULL)
                        && machine.isInstance(site, (Instance) value, ((TypeInsnNode) instruction).desc));
            case MONITORENTER, MONITOREXIT -> {
                machine.marks.add(Mark.LOCKS);
                yield machine.heap.dereference(value);
            }
            default ->
                exactOrAny(((Term) value).apply(instruction.getOpcode()), TYPES.unaryOperation(instruction, null));
        };
    }

    @Override
    public SymbolicValue binaryOperation(AbstractInsnNode instruction, SymbolicValue first, SymbolicValue second)
            throws AnalyzerException {
        int opcode = instruction.getOpcode();
        if (opcode == PUTFIELD) {
            machine.heap.write(site, first, second);
            return second;
        }
        if (opcode >= IALOAD && opcode <= SALOAD) {
            Instance array = machine.heap.dereference(first);
            if (array.escaped || array.isUnknown()) {
                machine.mayThrow();
                Type element = TYPES.binaryOperation(instruction, null, null).getType();
                return machine.unknown(site, "an array that other code may change", element);
            }
            return array.elements.get(index(array, (Term) second));
        }
        Term right = (Term) second;
        boolean divides = opcode == IDIV || opcode == LDIV || opcode == IREM || opcode == LREM;
        if (divides && machine.branches.decide(right.equalTo(Term.of(0, right.bits())))) {
            throw AbruptEnd.thrown("ArithmeticException");
        }
        return exactOrAny(((Term) first).apply(opcode, right), TYPES.binaryOperation(instruction, null, null));
    }

    @Override
    public SymbolicValue ternaryOperation(
            AbstractInsnNode instruction, SymbolicValue target, SymbolicValue index, SymbolicValue value) {
        Instance array = machine.heap.dereference(target);
        if (array.escaped || array.isUnknown()) {
            machine.heap.escape(site, value);
            machine.mayThrow();
            return machine.unknown(site, "an array that other code may change", Type.VOID_TYPE);
        }
        int position = index(array, (Term) index);
        if (value instanceof Instance object
                && !object.equals(Instance.NULL)
                && !machine.isInstance(
                        site, object, Type.getType(array.type.substring(1)).getInternalName())) {
            throw AbruptEnd.thrown("ArrayStoreException");
        }
        array.elements.set(position, value);

        return value;
    }

    @Override
    public SymbolicValue naryOperation(AbstractInsnNode instruction, List<? extends SymbolicValue> values) {
        if (instruction instanceof MethodInsnNode call) {
            return machine.calls.call(site, call, List.copyOf(values));
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return machine.calls.dynamic(site, dynamic, List.copyOf(values));
        }
        return anyArray("an array of arrays");
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, SymbolicValue value, SymbolicValue expected) {
        throw new IllegalStateException("the machine runs returns itself");
    }

    @Override
    public SymbolicValue merge(SymbolicValue one, SymbolicValue other) {
        throw new IllegalStateException("paths never merge");
    }

    private SymbolicValue make(String type) {
        machine.heap.use(type);
        return machine.word == null ? new Instance(type) : machine.word.make(type);
    }

    private SymbolicValue array(String element, SymbolicValue length) {
        Long size = ((Term) length).constant();
        if (size == null || size < 0 || size > MAX_ARRAY_LENGTH) {
            return anyArray("an array whose length is no constant up to " + MAX_ARRAY_LENGTH);
        }
        Instance array = new Instance("[" + element);
        array.elements.addAll(Collections.nCopies(size.intValue(), SymbolicHeap.zero(element)));
        return array;
    }

    private int index(Instance array, Term index) {
        for (int candidate = 0; candidate < array.elements.size(); candidate++) {
            if (machine.branches.decide(index.equalTo(Term.of(candidate)))) {
                return candidate;
            }
        }
        throw AbruptEnd.thrown("ArrayIndexOutOfBoundsException");
    }

    private SymbolicValue anyArray(String what) {
        machine.mayThrow();
        return machine.unknown(site, what, OBJECT);
    }

    private SymbolicValue exactOrAny(@Nullable Term exact, BasicValue result) {
        return exact != null ? exact : machine.unknown(site, "floating point", result.getType());
    }
}
