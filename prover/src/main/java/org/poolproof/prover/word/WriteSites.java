package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.symbolic.SharedWord;
import org.poolproof.prover.symbolic.SymbolicMachine;

/**
 * Finds each instruction in core that may write the word, and makes sure that there is no other way to it. This
 * search shares nothing with {@link SymbolicMachine}, whose routes must then cover what it finds.
 */
final class WriteSites {
    private WriteSites() {}

    /** The one field of {@code AtomicCtl}. */
    static FieldNode wordField(Codebase program) {
        ClassNode type = program.type(Codebase.ATOMIC_CTL);
        List<FieldNode> fields = type.fields.stream()
                .filter(field -> (field.access & Opcodes.ACC_STATIC) == 0)
                .toList();
        int hidden = Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL;
        if (fields.size() != 1
                || !fields.get(0).desc.equals("L" + SharedWord.TYPE + ";")
                || (fields.get(0).access & hidden) != hidden) {
            throw new Undecided("the word may escape: AtomicCtl must have one field, a private final AtomicInteger");
        }
        long constructors = type.methods.stream()
                .filter(method -> method.name.equals("<init>"))
                .count();
        if ((type.access & Opcodes.ACC_FINAL) == 0 || constructors != 1) {
            throw new Undecided("the word may escape: AtomicCtl must be final, with one constructor");
        }
        return fields.get(0);
    }

    static Set<Site> find(Codebase program) {
        String field = wordField(program).name;
        Set<Site> writes = new LinkedHashSet<>();
        for (MethodBody code : program.core()) {
            boolean touchesWord = false;
            for (Site site : code.sites()) {
                refuseBackDoor(program, site);
                touchesWord |= isWord(site.instruction(), field);
            }
            if (touchesWord) {
                try {
                    new Analyzer<>(new Flow(code, field, writes)).analyze(code.owner.name, code.method);
                } catch (AnalyzerException e) {
                    throw e.getCause() instanceof Undecided escape
                            ? escape
                            : new Undecided("cannot read the bytecode of " + code.name() + ": " + e.getMessage());
                }
            }
        }
        return writes;
    }

    private static boolean isWord(AbstractInsnNode instruction, String field) {
        return instruction instanceof FieldInsnNode access
                && access.owner.equals(Codebase.ATOMIC_CTL)
                && access.name.equals(field);
    }

    /** The proofs start from the methods that are not private, so nothing else may lead to the word. */
    private static void refuseBackDoor(Codebase program, Site site) {
        AbstractInsnNode instruction = site.instruction();
        boolean inside = site.code().owner.name.equals(Codebase.ATOMIC_CTL);
        if (instruction instanceof MethodInsnNode call) {
            if (call.owner.startsWith("java/lang/reflect/")
                    || call.owner.endsWith("/Unsafe")
                    || call.name.equals("privateLookupIn")) {
                throw escape("through reflection", site);
            }
            if (!inside
                    && call.owner.equals(Codebase.ATOMIC_CTL)
                    && program.method(call.owner, call.name, call.desc).is(Opcodes.ACC_PRIVATE)) {
                throw escape("through a private method", site);
            }
        }
        if (isWord(instruction, wordField(program).name)
                && (!inside
                        || (instruction.getOpcode() == Opcodes.PUTFIELD
                                && !site.code().isInitializer()))) {
            throw escape("through its field", site);
        }
        List<Object> constants = new ArrayList<>();
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            constants.addAll(List.of(dynamic.bsmArgs));
        } else if (instruction instanceof LdcInsnNode load) {
            constants.add(load.cst);
        }
        for (Object constant : constants) {
            if (constant instanceof Handle handle && handle.getOwner().equals(Codebase.ATOMIC_CTL)) {
                throw escape("through a method handle", site);
            }
        }
    }

    private static Undecided escape(String how, Site site) {
        return new Undecided("the word may escape " + how + " at " + site.where());
    }

    /** Follows the {@code AtomicInteger} through one method. It may only be the receiver of its own methods. */
    private static final class Flow extends BasicInterpreter {
        private static final BasicValue WORD = new BasicValue(Type.getObjectType(SharedWord.TYPE));

        private final MethodBody code;
        private final String field;
        private final Set<Site> writes;

        Flow(MethodBody code, String field, Set<Site> writes) {
            super(ASM9);
            this.code = code;
            this.field = field;
            this.writes = writes;
        }

        @Override
        public @Nullable BasicValue unaryOperation(AbstractInsnNode at, BasicValue value) throws AnalyzerException {
            keep(at, List.of(value));
            return isWord(at, field) ? WORD : super.unaryOperation(at, value);
        }

        @Override
        public @Nullable BasicValue binaryOperation(AbstractInsnNode at, BasicValue first, BasicValue second)
                throws AnalyzerException {
            keep(at, List.of(first, second));
            return super.binaryOperation(at, first, second);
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
            if (at instanceof MethodInsnNode call && call.owner.equals(SharedWord.TYPE)) {
                keep(at, values.subList(1, values.size()));
                if (WORD.equals(values.get(0)) && !SharedWord.READS.contains(call.name)) {
                    writes.add(new Site(code, code.indexOf(at)));
                }
            } else {
                keep(at, values);
            }
            return super.naryOperation(at, values);
        }

        @Override
        public BasicValue merge(BasicValue one, BasicValue other) {
            return WORD.equals(one) || WORD.equals(other) ? WORD : super.merge(one, other);
        }

        private void keep(AbstractInsnNode at, List<? extends BasicValue> operands) {
            if (operands.contains(WORD)) {
                throw escape("from " + code.name(), new Site(code, code.indexOf(at)));
            }
        }
    }
}
