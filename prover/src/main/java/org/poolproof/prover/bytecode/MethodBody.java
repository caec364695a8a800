package org.poolproof.prover.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Value;
import org.poolproof.prover.obligation.Inconclusive;

/** One method's bytecode, with its control flow. Instructions are named by their index. */
public final class MethodBody {
    public final ClassNode owner;
    public final MethodNode method;
    private BitSet @Nullable [] live;
    private @Nullable BitSet loopHeads;

    /** One instruction of one method. */
    public record Site(MethodBody code, int index) {
        public AbstractInsnNode instruction() {
            return code.at(index);
        }

        /** The source position, as {@code File.java:12}. */
        public String where() {
            for (AbstractInsnNode at = instruction(); at != null; at = at.getPrevious()) {
                if (at instanceof LineNumberNode line) {
                    return code.owner.sourceFile + ":" + line.line;
                }
            }
            return code.name();
        }
    }

    public MethodBody(ClassNode owner, MethodNode method) {
        this.owner = owner;
        this.method = method;
    }

    public static String simpleName(String internalName) {
        return internalName.substring(internalName.lastIndexOf('/') + 1);
    }

    public String name() {
        return simpleName(owner.name) + "." + method.name;
    }

    public boolean isNamed(String type, String name, String descriptor) {
        return method.name.equals(name) && owner.name.equals(type) && method.desc.equals(descriptor);
    }

    /** The method's own name, with its descriptor if it is overloaded. */
    public String distinctName() {
        boolean overloaded = owner.methods.stream()
                .anyMatch(other -> other.name.equals(method.name) && !other.desc.equals(method.desc));
        return method.name + (overloaded ? method.desc : "");
    }

    /** Whether the method has any of these access flags. */
    public boolean is(int flags) {
        return (method.access & flags) != 0;
    }

    /** Whether its access lets the class of {@code other} override it, given that it is not private. */
    public boolean isVisibleTo(MethodBody other) {
        return is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                || Codebase.packageOf(owner.name).equals(Codebase.packageOf(other.owner.name));
    }

    public boolean isInitializer() {
        return method.name.startsWith("<");
    }

    public boolean isConstructor() {
        return method.name.equals("<init>");
    }

    public List<Type> parameters() {
        return List.of(Type.getArgumentTypes(method.desc));
    }

    /** The name of a parameter of this method, if the class file kept it. */
    public String parameterName(int position) {
        int slot = (is(Opcodes.ACC_STATIC) ? 0 : 1)
                + parameters().stream().limit(position).mapToInt(Type::getSize).sum();
        if (method.localVariables != null) {
            for (var local : method.localVariables) {
                if (local.index == slot) {
                    return local.name;
                }
            }
        }
        return "argument " + (position + 1);
    }

    public AbstractInsnNode at(int index) {
        return method.instructions.get(index);
    }

    public int indexOf(AbstractInsnNode instruction) {
        return method.instructions.indexOf(instruction);
    }

    public List<Site> sites() {
        return IntStream.range(0, method.instructions.size())
                .mapToObj(index -> new Site(this, index))
                .toList();
    }

    /** Its instructions, without the labels, line numbers and frames between them. */
    public Stream<AbstractInsnNode> instructions() {
        return Stream.of(method.instructions.toArray()).filter(at -> at.getOpcode() >= 0);
    }

    public boolean has(Predicate<AbstractInsnNode> instruction) {
        return instructions().anyMatch(instruction);
    }

    /** Whether it calls a method under the name of the class that declares it, as it must if that is private. */
    public boolean calls(MethodBody callee) {
        return has(at -> at instanceof MethodInsnNode call && callee.isNamed(call.owner, call.name, call.desc));
    }

    /** Whether it makes a lambda or a method handle of a method. */
    public boolean refersTo(MethodBody body) {
        return has(body::isReferredToBy);
    }

    public boolean isReferredToBy(AbstractInsnNode at) {
        Stream<Object> constants = at instanceof InvokeDynamicInsnNode dynamic
                ? Stream.of(dynamic.bsmArgs)
                : at instanceof LdcInsnNode load ? Stream.of(load.cst) : Stream.empty();
        return constants.anyMatch(constant ->
                constant instanceof Handle handle && isNamed(handle.getOwner(), handle.getName(), handle.getDesc()));
    }

    /** The frame in which a call begins. The receiver, if there is one, is the first argument. */
    public <V extends Value> Frame<V> entry(List<V> arguments, V unset) {
        if (method.instructions.size() == 0) {
            throw new Inconclusive("cannot follow " + name() + ", which has no bytecode");
        }
        Frame<V> frame = new Frame<>(method.maxLocals, method.maxStack);
        for (int slot = 0; slot < method.maxLocals; slot++) {
            frame.setLocal(slot, unset);
        }
        int slot = 0;
        for (V argument : arguments) {
            frame.setLocal(slot, argument);
            slot += argument.getSize();
        }
        return frame;
    }

    /** The handlers that cover an instruction, in the order in which the JVM tries them. */
    public List<TryCatchBlockNode> handlers(int index) {
        return method.tryCatchBlocks.stream()
                .filter(block -> indexOf(block.start) <= index && index < indexOf(block.end))
                .toList();
    }

    /** Whether some later instruction jumps back to this one. */
    public boolean isLoopHead(int index) {
        return loopHeads().get(index);
    }

    public boolean loops() {
        return !loopHeads().isEmpty();
    }

    private BitSet loopHeads() {
        if (loopHeads == null) {
            loopHeads = new BitSet();
            for (Site from : sites()) {
                // The compiler lets a handler cover its own first instructions, which throw nothing.
                Stream<Integer> handlers = handlers(from.index).stream()
                        .filter(block -> indexOf(block.start) != indexOf(block.handler)
                                || from.instruction() instanceof MethodInsnNode)
                        .map(block -> indexOf(block.handler));
                Stream.concat(successors(from.index).stream(), handlers)
                        .filter(target -> target <= from.index)
                        .forEach(loopHeads::set);
            }
        }
        return loopHeads;
    }

    /** Where an instruction may lead without throwing. */
    public List<Integer> successors(int index) {
        AbstractInsnNode instruction = at(index);
        int opcode = instruction.getOpcode();
        List<LabelNode> targets = new ArrayList<>();
        boolean goesOn = opcode != Opcodes.GOTO && opcode != Opcodes.ATHROW && !returns(opcode);
        if (instruction instanceof JumpInsnNode jump) {
            targets.add(jump.label);
        } else if (instruction instanceof TableSwitchInsnNode table) {
            targets.addAll(table.labels);
            targets.add(table.dflt);
            goesOn = false;
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            targets.addAll(lookup.labels);
            targets.add(lookup.dflt);
            goesOn = false;
        }
        List<Integer> next = new ArrayList<>(targets.stream().map(this::indexOf).toList());
        if (goesOn && index + 1 < method.instructions.size()) {
            next.add(index + 1);
        }
        return next;
    }

    /** The keys of a switch, in the order of its {@link #successors}, which end with the default. */
    public static List<Integer> keys(AbstractInsnNode branch) {
        return branch instanceof TableSwitchInsnNode table
                ? IntStream.rangeClosed(table.min, table.max).boxed().toList()
                : ((LookupSwitchInsnNode) branch).keys;
    }

    public static boolean returns(int opcode) {
        return opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
    }

    /** Whether some path from an instruction reads a local before it writes it. */
    public boolean isLive(int index, int slot) {
        if (live == null) {
            live = liveness();
        }
        return live[index].get(slot);
    }

    private BitSet[] liveness() {
        BitSet[] sets = new BitSet[method.instructions.size()];
        Arrays.setAll(sets, unused -> new BitSet());
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int index = sets.length - 1; index >= 0; index--) {
                BitSet needed = new BitSet();
                successors(index).forEach(next -> needed.or(sets[next]));
                if (at(index) instanceof VarInsnNode local) {
                    needed.set(local.var, local.getOpcode() < Opcodes.ISTORE);
                } else if (at(index) instanceof IincInsnNode increment) {
                    needed.set(increment.var);
                }
                handlers(index).forEach(block -> needed.or(sets[indexOf(block.handler)]));
                changed |= !needed.equals(sets[index]);
                sets[index] = needed;
            }
        }
        return sets;
    }
}
