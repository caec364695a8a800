package org.poolproof.prover.ownership;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.poolproof.core.Ctl;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.ownership.Fact.Plain;
import org.poolproof.prover.ownership.World.Kind;

/** What one instruction, other than a call or a branch, does to the facts. Most results are simply unknown. */
final class FactOperations extends Interpreter<Fact> implements Opcodes {
    private static final BasicInterpreter SIZES = new BasicInterpreter();
    private static final BasicValue OPERAND = BasicValue.UNINITIALIZED_VALUE;
    private static final String CTL_TYPE = "L" + Codebase.ATOMIC_CTL + ";";
    private static final String LIMITS = Codebase.CORE + "protocol/Limits";

    World world;
    private final Ownership analysis;
    private final Site site;

    FactOperations(Ownership analysis, Site site, World world) {
        super(ASM9);
        this.analysis = analysis;
        this.site = site;
        this.world = world;
    }

    @Override
    public Fact newValue(@Nullable Type type) {
        return Plain.ANY;
    }

    @Override
    public Fact newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        int opcode = instruction.getOpcode();
        if (opcode == ACONST_NULL) {
            return Plain.NULL;
        }
        if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
            return new Fact.Int(opcode - ICONST_0);
        }
        if (instruction instanceof IntInsnNode push) {
            return new Fact.Int(push.operand);
        }
        if (instruction instanceof LdcInsnNode load && load.cst instanceof Integer value) {
            return new Fact.Int(value);
        }
        if (instruction instanceof FieldInsnNode field && (analysis.program.field(field).access & ACC_ENUM) != 0) {
            return new Fact.Constant(field.owner, field.name);
        }
        return instruction instanceof TypeInsnNode made ? allocate(made.desc) : any(SIZES.newOperation(instruction));
    }

    private Fact allocate(String type) {
        if (type.equals(Codebase.ATOMIC_CTL)) {
            return Plain.CTL;
        }
        if (!analysis.threads.isWorker(type)) {
            return Plain.SOMETHING;
        }
        Fact.Tracked worker = world.unusedKey();
        world = world.with(worker, Kind.OWN_WORKER, Plain.NULL);
        return worker;
    }

    @Override
    public Fact copyOperation(AbstractInsnNode instruction, Fact value) {
        return value;
    }

    @Override
    public Fact unaryOperation(AbstractInsnNode instruction, Fact value) throws AnalyzerException {
        if (instruction.getOpcode() == CHECKCAST) {
            return value;
        }
        if (instruction.getOpcode() == PUTSTATIC) {
            analysis.escape(site, value);
        } else if (instruction instanceof FieldInsnNode field) {
            return read(field, value);
        }
        return any(SIZES.unaryOperation(instruction, OPERAND));
    }

    private Fact read(FieldInsnNode field, Fact holder) {
        if (field.desc.equals(CTL_TYPE)) {
            return Plain.CTL;
        }
        if (holder instanceof Fact.Tracked && analysis.threads.isSeat(field)) {
            return world.content(holder);
        }
        if (analysis.whileRunning && field.owner.equals(LIMITS)) {
            if (field.name.equals("core") || field.name.equals("max")) {
                return Plain.AT_LEAST_CORE;
            }
            if (field.name.equals("coreTimeOut")) {
                return new Fact.Int(0);
            }
        }
        return Fact.any(Type.getType(field.desc));
    }

    @Override
    public Fact binaryOperation(AbstractInsnNode instruction, Fact first, Fact second) throws AnalyzerException {
        if (instruction instanceof FieldInsnNode field) {
            write(field, first, second);
        } else if (instruction.getOpcode() == IAND
                && first == Plain.RUNNING_WORD
                && second instanceof Fact.Int mask
                && (mask.value() & Ctl.CAPACITY) == 0) {
            return new Fact.Int(Ctl.RUNNING & mask.value());
        }
        return any(SIZES.binaryOperation(instruction, OPERAND, OPERAND));
    }

    private void write(FieldInsnNode field, Fact holder, Fact value) {
        if (analysis.threads.isSeat(field)) {
            world = analysis.threads.seat(site, holder, value, world);
        } else if (!field.desc.equals(CTL_TYPE)) {
            analysis.escape(site, value);
        } else if (value != Plain.CTL
                || (analysis.program.field(field).access & (ACC_FINAL | ACC_PUBLIC | ACC_PROTECTED)) != ACC_FINAL) {
            analysis.doubt("cannot tell that " + field.name + " keeps the pool's one word to itself", site);
        }
    }

    @Override
    public Fact ternaryOperation(AbstractInsnNode instruction, Fact array, Fact index, Fact value) {
        analysis.escape(site, value);
        return Plain.ANY;
    }

    @Override
    public Fact naryOperation(AbstractInsnNode instruction, List<? extends Fact> values) {
        if (!(instruction instanceof InvokeDynamicInsnNode dynamic)) {
            return Plain.SOMETHING;
        }
        if (dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
            return new Fact.Lambda((Handle) dynamic.bsmArgs[1], List.copyOf(values));
        }
        values.forEach(value -> analysis.escape(site, value));
        if (world.standing() != Standing.NOTHING) {
            analysis.doubt("cannot tell whether a dynamic call throws", site);
        }
        return Fact.any(Type.getReturnType(dynamic.desc));
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, Fact value, Fact expected) {
        throw new IllegalStateException("an activation runs returns itself");
    }

    @Override
    public Fact merge(Fact one, Fact other) {
        throw new IllegalStateException("paths never merge");
    }

    private static Fact any(@Nullable BasicValue result) {
        return result != null && result.getSize() == 2 ? Plain.ANY_WIDE : Plain.ANY;
    }
}
