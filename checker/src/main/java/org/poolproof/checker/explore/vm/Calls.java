package org.poolproof.checker.explore.vm;

import java.util.Arrays;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.code.GuestMethod.Kind;
import org.poolproof.checker.explore.code.Unsupported;

/** The instructions that call methods. */
final class Calls {
    private static final int MAX_DEPTH = 200;

    private record Site(GuestMethod declared, int arguments, boolean returns) {}

    private final Execution run;

    Calls(Execution run) {
        this.run = run;
    }

    /** Enters the method, or carries it out and moves past the call if it is a native. */
    void invoke(Frame frame, MethodInsnNode instruction) {
        Site site = frame.code.link(frame.pc) instanceof Site linked
                ? linked
                : frame.code.link(frame.pc, resolve(instruction));
        Object[] arguments = frame.peekAll(site.arguments());
        Object body = run.machine().bodyOf(select(site.declared(), instruction.getOpcode(), arguments));
        if (body instanceof GuestMethod method) {
            enter(frame, method, arguments);
            if (instruction.getOpcode() == Opcodes.INVOKEVIRTUAL
                    || instruction.getOpcode() == Opcodes.INVOKEINTERFACE) {
                report(frame, method, arguments);
            }
            return;
        }
        Native.Call call = new Native.Call(run, site.declared(), instruction.desc, Arrays.asList(arguments));
        Object result = ((Native) body).run(call);
        frame.depth -= arguments.length;
        if (site.returns()) {
            frame.push(result);
        }
        frame.pc++;
    }

    private void report(Frame caller, GuestMethod method, Object[] arguments) {
        if (run.isStep() && caller.kind == Kind.PLAIN && run.machine().watched.contains(method.name())) {
            run.hook(
                    "entering(Ljava/lang/String;Ljava/lang/Object;Ljava/lang/Object;)V",
                    run.machine().string(method.name()),
                    arguments[0],
                    arguments.length > 1 && arguments[1] instanceof HeapObject first ? first : Values.NULL);
        }
    }

    private Site resolve(MethodInsnNode instruction) {
        GuestClass owner = run.classes().named(instruction.owner);
        GuestMethod declared = null;
        if (instruction.owner.equals("java/lang/invoke/VarHandle")) {
            // Access modes are signature polymorphic: the caller's descriptor is not the method's.
            declared = owner.methods().stream()
                    .filter(method -> method.name().equals(instruction.name))
                    .findFirst()
                    .orElse(null);
        }
        int receivers = instruction.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
        return new Site(
                declared != null ? declared : owner.method(instruction.name + instruction.desc),
                receivers + Type.getArgumentCount(instruction.desc),
                !instruction.desc.endsWith("V"));
    }

    private GuestMethod select(GuestMethod declared, int opcode, Object[] arguments) {
        if (opcode == Opcodes.INVOKESTATIC) {
            return declared;
        }
        HeapObject receiver = run.nonNull(arguments[0]);
        return opcode == Opcodes.INVOKESPECIAL || !declared.isOverridable()
                ? declared
                : run.heap().typeOf(receiver).dispatch(declared);
    }

    private void enter(Frame caller, GuestMethod method, Object[] arguments) {
        if (run.thread.frames.size() >= MAX_DEPTH) {
            throw new Unsupported("calls nested over " + MAX_DEPTH + " deep");
        }
        if (method.isStatic()) {
            run.machine().statics(method.owner());
        }
        Frame callee = new Frame(method, arguments);
        callee.kind = caller.kind == Kind.PLAIN || method.kind() == Kind.GHOST ? method.kind() : caller.kind;
        if (run.isDivisible()) {
            admit(method);
        }
        if (method.isSynchronized()) {
            HeapObject monitor =
                    method.isStatic() ? run.machine().mirror(method.owner().name()) : (HeapObject) arguments[0];
            run.monitors().lock(monitor);
            callee.monitor = monitor;
        }
        caller.depth -= arguments.length;
        run.thread.frames.add(callee);
    }

    private void admit(GuestMethod method) {
        switch (method.kind()) {
            case ATOMIC -> run.step().racing();
            case BLOCKING -> run.step().blocking();
            case GHOST -> {
                if (run.machine().assumptions.ghostsAreSteps) {
                    run.step().racing();
                }
                return;
            }
            case PLAIN -> {
                return;
            }
        }
        run.narrator.call(run, method);
    }

    void invokeDynamic(Frame frame, InvokeDynamicInsnNode instruction) {
        Object[] arguments = frame.peekAll(Type.getArgumentCount(instruction.desc));
        Object result = switch (instruction.bsm.getOwner()) {
            case "java/lang/invoke/LambdaMetafactory" -> lambda(frame, instruction, arguments);
            case "java/lang/invoke/StringConcatFactory" -> run.machine().text();
            case "java/lang/runtime/ObjectMethods" ->
                instruction.name.equals("equals")
                        ? Values.of(recordsAreEqual((HeapObject) arguments[0], arguments[1]))
                        : new Unknown("the hash code of a record", false);
            default ->
                throw new Unsupported(
                        "a call site linked by " + instruction.bsm.getOwner().replace('/', '.'));
        };
        frame.replace(arguments.length, result);
    }

    private boolean recordsAreEqual(HeapObject left, Object other) {
        if (!(Values.known(other) instanceof HeapObject right)
                || run.heap().typeOf(right) != run.heap().typeOf(left)) {
            return false;
        }
        GuestMethod equals =
                run.classes().named("java/util/Objects").method("equals(Ljava/lang/Object;Ljava/lang/Object;)Z");
        for (int slot = HeapObject.FIRST; slot < HeapObject.FIRST + run.heap().length(left); slot++) {
            Object mine = run.memory().read(left, slot);
            Object theirs = run.memory().read(right, slot);
            if (mine instanceof HeapObject ? run.call(equals, mine, theirs).equals(0) : !Values.same(mine, theirs)) {
                return false;
            }
        }
        return true;
    }

    private HeapObject lambda(Frame frame, InvokeDynamicInsnNode instruction, Object[] captured) {
        GuestClass type = frame.code.link(frame.pc) instanceof GuestClass linked
                ? linked
                : frame.code.link(frame.pc, run.classes().lambda(frame.method.owner(), instruction));
        if (captured.length == 0) {
            return run.machine().constant(type, instruction);
        }
        HeapObject lambda = run.heap().allocate(type);
        System.arraycopy(captured, 0, lambda.loadedSlots(), HeapObject.FIRST, captured.length);
        return lambda;
    }
}
