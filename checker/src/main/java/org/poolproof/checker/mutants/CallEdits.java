package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The calls that one method makes to another, and what a fault can do to them: {@code call(LIFECYCLE, "tryAddWorker",
 * "release").dropped()}. It says how many calls there are, so that a fault never lands on code that it was not written
 * for. A call in a {@code finally} block counts once for each copy that the compiler makes.
 *
 * @param caller the name of a method of {@code owner}, overloads included
 * @param chosen which of the calls to change, counted from 1; {@link #ALL} for each
 */
record CallEdits(String owner, String caller, String callee, int count, int chosen) {
    private static final int ALL = 0;

    /** One call in the bytecode. */
    record Site(Workbench bench, ClassNode owner, MethodNode caller, MethodInsnNode call) {
        /** What the call takes from the stack, the receiver first. */
        List<Type> operands() {
            List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
            if (call.getOpcode() != Opcodes.INVOKESTATIC) {
                operands.add(0, Type.getObjectType(call.owner));
            }
            return operands;
        }

        Type result() {
            return Type.getReturnType(call.desc);
        }

        /** The source line; 0 in a class that was compiled without lines. */
        int line() {
            for (AbstractInsnNode before = call; before != null; before = before.getPrevious()) {
                if (before instanceof LineNumberNode number) {
                    return number.line;
                }
            }
            return 0;
        }
    }

    /** The one call of {@code callee} in {@code caller}. */
    static CallEdits call(String owner, String caller, String callee) {
        return calls(1, owner, caller, callee);
    }

    static CallEdits calls(int count, String owner, String caller, String callee) {
        return new CallEdits(owner, caller, callee, count, ALL);
    }

    /** Only the call at {@code position}, counted from 1. */
    CallEdits number(int position) {
        return new CallEdits(owner, caller, callee, count, position);
    }

    /** A call that returns nothing is not made. */
    Edit dropped() {
        return replace(site -> withoutCall(site, Type.VOID_TYPE));
    }

    /** The call is not made, and its answer is taken to be {@code value}. */
    Edit answers(boolean value) {
        return answering(Type.BOOLEAN_TYPE, value ? 1 : 0);
    }

    /** The call is not made, and its answer is taken to be {@code value}. */
    Edit answers(int value) {
        return answering(Type.INT_TYPE, value);
    }

    /** The call goes to {@code other}, a method of the same class that takes the same arguments. */
    Edit goesTo(String other) {
        return replace(site -> {
            MethodInsnNode call = site.call();
            MethodNode target = site.bench().read(call.owner).methods.stream()
                    .filter(method -> method.name.equals(other) && (method.access & Opcodes.ACC_PRIVATE) == 0)
                    .findFirst()
                    .orElseThrow(() -> new DoesNotApply(Targets.simpleName(call.owner) + " offers no method " + other));
            InsnList code = new InsnList();
            code.add(new MethodInsnNode(call.getOpcode(), call.owner, other, target.desc, call.itf));
            return code;
        });
    }

    /** The method {@code standIn} of {@link StandIns} is called instead. */
    Edit becomes(String standIn) {
        return replace(site -> Graft.call(standIn, site));
    }

    /** An object is allocated just before the call, which is harmless until the heap is full. */
    Edit allocatesFirst() {
        return replace(site -> {
            InsnList code = new InsnList();
            code.add(new InsnNode(Opcodes.ICONST_0));
            code.add(new TypeInsnNode(Opcodes.ANEWARRAY, "java/lang/Object"));
            code.add(new InsnNode(Opcodes.POP));
            code.add(site.call().clone(Map.of()));
            return code;
        });
    }

    private Edit answering(Type type, int value) {
        return replace(site -> {
            InsnList code = withoutCall(site, type);
            code.add(new LdcInsnNode(value));
            return code;
        });
    }

    private InsnList withoutCall(Site site, Type result) {
        if (!site.result().equals(result)) {
            throw new DoesNotApply(
                    callee + " returns " + site.result().getClassName() + ", not " + result.getClassName());
        }
        InsnList code = new InsnList();
        site.operands()
                .forEach(operand -> code.insert(new InsnNode(operand.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP)));
        return code;
    }

    private Edit replace(Function<Site, InsnList> replacement) {
        return bench -> {
            List<Site> sites = find(bench);
            for (Site site : chosen == ALL ? sites : List.of(sites.get(chosen - 1))) {
                site.caller().instructions.insertBefore(site.call(), replacement.apply(site));
                site.caller().instructions.remove(site.call());
            }
        };
    }

    private List<Site> find(Workbench bench) {
        ClassNode node = bench.edit(owner);
        List<Site> sites = new ArrayList<>();
        for (MethodNode method : node.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (method.name.equals(caller)
                        && instruction instanceof MethodInsnNode call
                        && call.name.equals(callee)) {
                    sites.add(new Site(bench, node, method, call));
                }
            }
        }
        if (sites.size() != count) {
            throw new DoesNotApply("the calls of " + callee + " in " + Targets.simpleName(owner) + "." + caller
                    + " number " + sites.size() + ", not " + count);
        }
        return sites;
    }
}
