package org.poolproof.explorer.vm;

import java.util.Arrays;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.explorer.code.DynamicCalls;
import org.poolproof.explorer.code.Glue;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.GuestMethod.Kind;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;

/** The instructions that call methods. */
final class Calls {
    private static final int MAX_DEPTH = 1000;

    private record Site(GuestMethod declared, int arguments, boolean returns, boolean dispatches) {}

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
        GuestMethod selected = select(site, arguments);
        Bodies.Body body = run.machine().bodies().of(selected);
        run.listener.calls(run, selected, arguments);
        Object result = body.first() == null
                ? Native.DECLINED
                : body.first().run(new Native.Call(run, selected, instruction.desc, Arrays.asList(arguments)));
        if (result.equals(Native.DECLINED)) {
            enter(frame, codeOf(selected, body), arguments, arguments.length);
            if (site.dispatches() && !run.machine().watched.isEmpty()) {
                report(frame, selected, arguments);
            }
        } else if (result instanceof Native.Instead instead) {
            enter(frame, instead.method(), instead.arguments().toArray(), arguments.length);
        } else {
            run.listener.returned(run, result);
            frame.depth -= arguments.length;
            if (site.returns()) {
                frame.push(result);
            }
            frame.pc++;
        }
    }

    static GuestMethod codeOf(GuestMethod method, Bodies.Body body) {
        if (body.code() == null) {
            throw new Unsupported("the call of " + method + ", which has no bytecode");
        }
        return body.code();
    }

    private void report(Frame caller, GuestMethod method, Object[] arguments) {
        if (run.isStep() && caller.kind == Kind.PLAIN && run.machine().watched.contains(method.name())) {
            run.hook(
                    "entering(Ljava/lang/String;Ljava/lang/Object;Ljava/lang/Object;)V",
                    run.constants().string(method.name()),
                    arguments[0],
                    arguments.length > 1 && arguments[1] instanceof HeapObject first ? first : Values.NULL);
        }
    }

    /** The call at which {@code caller} stands has returned. */
    void reportReturn(Frame caller, Object result) {
        if (run.isStep()
                && caller.kind == Kind.PLAIN
                && caller.code.link(caller.pc) instanceof Site site
                && site.dispatches()
                && run.machine().watched.contains(site.declared().name())) {
            Object told = result instanceof HeapObject ? result : Values.NULL;
            if (site.declared().descriptor().endsWith("Z")) {
                told = run.readStatic("java/lang/Boolean", Values.asInt(result) == 0 ? "FALSE" : "TRUE");
            }
            run.hook(
                    "leaving(Ljava/lang/String;Ljava/lang/Object;)V",
                    run.constants().string(site.declared().name()),
                    told);
        }
    }

    private Site resolve(MethodInsnNode instruction) {
        int opcode = instruction.getOpcode();
        int arguments = (opcode == Opcodes.INVOKESTATIC ? 0 : 1) + Type.getArgumentCount(instruction.desc);
        boolean returns = !instruction.desc.endsWith("V");
        if (instruction.owner.equals("java/lang/invoke/MethodHandle") && instruction.name.matches("invoke(Exact)?")) {
            return new Site(
                    Glue.toHandle(instruction.desc, instruction.name.endsWith("Exact"), run.classes()),
                    arguments,
                    returns,
                    false);
        }
        GuestClass owner = run.classes().named(instruction.owner);
        // The access modes of a VarHandle are signature polymorphic: the caller's descriptor is not the method's.
        GuestMethod declared = instruction.owner.equals("java/lang/invoke/VarHandle")
                ? owner.methods().stream()
                        .filter(method -> method.name().equals(instruction.name))
                        .findFirst()
                        .orElse(null)
                : null;
        declared = declared != null ? declared : owner.method(instruction.name + instruction.desc);
        return new Site(
                declared, arguments, returns, opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE);
    }

    private GuestMethod select(Site site, Object[] arguments) {
        GuestMethod declared = site.declared();
        if (declared.isStatic()) {
            run.initialise(declared.owner());
            return declared;
        }
        HeapObject receiver = run.nonNull(arguments[0]);
        if (!declared.owner().hasModel() && !(site.dispatches() && declared.isOverridable())) {
            return declared;
        }
        GuestClass type = run.heap().typeOf(receiver);
        GuestMethod selected = site.dispatches() || type.isModel() ? type.dispatch(declared) : declared;
        if (selected == null) {
            throw run.machine().bodies().withdraw(type);
        }
        return selected;
    }

    private void enter(Frame caller, GuestMethod method, Object[] arguments, int popped) {
        if (run.thread.frames.size() >= MAX_DEPTH) {
            throw new Unsupported("calls nested over " + MAX_DEPTH + " deep");
        }
        Frame callee = new Frame(method, arguments);
        callee.kind = caller.kind == Kind.PLAIN || method.kind() == Kind.GHOST ? method.kind() : caller.kind;
        if (method.kind() != Kind.PLAIN && run.isDivisible()) {
            admit(method);
        }
        if (method.isSynchronized()) {
            HeapObject monitor = method.isStatic() ? run.constants().mirror(method.owner()) : (HeapObject) arguments[0];
            run.monitors().synchronize(monitor, method);
            callee.monitor = monitor;
        }
        caller.depth -= popped;
        run.thread.frames.add(callee);
    }

    private void admit(GuestMethod method) {
        if (method.kind() == Kind.BLOCKING) {
            run.step().blocking();
        } else if (method.kind() == Kind.ATOMIC
                || !run.machine().reductions().mergeSteps()
                || run.machine().assumptions.observedGhosts.contains(method)) {
            run.step().racing();
        }
        if (method.kind() != Kind.GHOST) {
            run.listener.entersAtomic(run, method);
        }
    }

    /** Makes a lambda and moves past the instruction, or enters the method behind any other dynamic call. */
    void invokeDynamic(Frame frame, InvokeDynamicInsnNode instruction) {
        Object[] arguments = frame.peekAll(Type.getArgumentCount(instruction.desc));
        Object link = frame.code.link(frame.pc);
        if (link == null) {
            link = frame.code.link(
                    frame.pc,
                    instruction.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                            ? run.classes().lambda(frame.method.owner(), instruction)
                            : DynamicCalls.link(instruction, run.classes()));
        }
        if (link instanceof GuestMethod method) {
            enter(frame, method, arguments, arguments.length);
            return;
        }
        GuestClass type = (GuestClass) link;
        type.initialisedBefore().forEach(run::initialise);
        HeapObject lambda = arguments.length == 0
                ? run.constants().of(type, instruction)
                : run.heap().allocate(type);
        System.arraycopy(arguments, 0, lambda.loadedSlots(), HeapObject.FIRST, arguments.length);
        frame.replace(arguments.length, lambda);
        frame.pc++;
    }
}
