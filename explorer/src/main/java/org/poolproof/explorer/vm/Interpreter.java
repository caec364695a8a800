package org.poolproof.explorer.vm;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.explorer.code.Code;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.MissingClass;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;

/** Runs bytecode. It need not be fast: the search remembers what each step does, and rarely asks twice. */
final class Interpreter implements Opcodes {
    /** After this many instructions, a loop that nothing interrupts is cut into steps, so that a livelock shows. */
    private static final int LONG_STEP = 5_000;

    /** The same for a loop of the JDK's, which is far more likely to be at work on its own data. */
    private static final int LONG_LIBRARY_STEP = 500_000;

    /** The same for a set-up, unless threads are waiting for its end. */
    private static final int LONG_SET_UP = 5_000_000;

    private static final int ENDLESS = 100_000_000;

    private final Execution run;
    private final Calls calls;
    private final ObjectInstructions objects;
    private int executed;
    private Object result = Values.NULL;

    Interpreter(Execution run) {
        this.run = run;
        calls = new Calls(run);
        objects = new ObjectInstructions(run);
    }

    Object call(GuestMethod method, Object[] arguments) {
        Bodies.Body body = run.machine().bodies().of(method);
        Object direct = body.first() == null
                ? Native.DECLINED
                : body.first().run(new Native.Call(run, method, method.descriptor(), Arrays.asList(arguments)));
        if (!direct.equals(Native.DECLINED)) {
            return direct;
        }
        Frame frame = new Frame(Calls.codeOf(method, body), arguments);
        frame.kind = GuestMethod.Kind.GHOST;
        int floor = run.thread.frames.size();
        run.thread.frames.add(frame);
        runDownTo(floor);
        return result;
    }

    /** Runs until only {@code floor} frames are left, or the step ends. */
    void runDownTo(int floor) {
        List<Frame> frames = run.thread.frames;
        while (frames.size() > floor) {
            advance(floor);
        }
    }

    /** Runs the set-up to its end, or to the first instruction that only a step can take. Nothing of that one is left. */
    void runAlone() {
        GuestThread thread = run.thread;
        while (!thread.frames.isEmpty()) {
            Frame frame = thread.top();
            int frames = thread.frames.size();
            int pc = frame.pc;
            int depth = frame.depth;
            int held = thread.held.size();
            int mark = thread.mark;
            run.heap().commit();
            try {
                do {
                    advance(0);
                } while (!thread.frames.isEmpty() && thread.top().kind != GuestMethod.Kind.PLAIN);
            } catch (Step.Cut cut) {
                run.heap().rollBack();
                thread.frames.subList(frames, thread.frames.size()).clear();
                thread.held.subList(held, thread.held.size()).clear();
                thread.mark = mark;
                frame.pc = pc;
                frame.depth = depth;
                return;
            }
        }
    }

    /** How many instructions it has begun. */
    int executed() {
        return executed;
    }

    private void advance(int floor) {
        Frame frame = run.thread.top();
        frame.code.reach(frame.pc, run.isStep() || run.isAlone());
        run.listener.advances(run);
        if (++executed > ENDLESS) {
            throw new Unsupported("a loop that does not end");
        }
        try {
            try {
                execute(frame, floor);
            } catch (MissingClass missing) {
                throw run.expects("java/lang/(NoClassDefFound|Linkage)Error", Integer.MAX_VALUE)
                        ? absent(missing)
                        : missing;
            }
        } catch (Thrown thrown) {
            unwind(thrown, floor);
        } catch (Initialisers.Detour detour) {
            // The instruction is tried again when the class is initialised.
        }
    }

    private RuntimeException absent(MissingClass missing) {
        run.note(Notes.MISSING_CLASSES, missing.name().replace('/', '.'));
        return run.raise("java/lang/NoClassDefFoundError", missing.name());
    }

    private void execute(Frame frame, int floor) {
        AbstractInsnNode instruction = frame.code.at(frame.pc);
        int opcode = instruction.getOpcode();
        // A dynamic call allocates when it is first linked, even if it makes nothing.
        if (opcode == NEW
                || opcode == NEWARRAY
                || opcode == ANEWARRAY
                || opcode == MULTIANEWARRAY
                || opcode == INVOKEDYNAMIC) {
            run.codeAllocates();
        }
        switch (instruction.getType()) {
            case AbstractInsnNode.METHOD_INSN -> {
                calls.invoke(frame, (MethodInsnNode) instruction);
                return;
            }
            case AbstractInsnNode.JUMP_INSN, AbstractInsnNode.TABLESWITCH_INSN, AbstractInsnNode.LOOKUPSWITCH_INSN -> {
                jump(frame, instruction);
                return;
            }
            case AbstractInsnNode.VAR_INSN -> local(frame, opcode, ((VarInsnNode) instruction).var);
            case AbstractInsnNode.IINC_INSN -> {
                IincInsnNode increment = (IincInsnNode) instruction;
                frame.locals[increment.var] =
                        run.machine().counters.increment(run, increment, frame.locals[increment.var]);
            }
            case AbstractInsnNode.INT_INSN -> {
                int operand = ((IntInsnNode) instruction).operand;
                if (opcode == NEWARRAY) {
                    objects.primitiveArray(frame, operand);
                } else {
                    frame.push(operand);
                }
            }
            case AbstractInsnNode.LDC_INSN -> frame.push(objects.constant(((LdcInsnNode) instruction).cst));
            case AbstractInsnNode.FIELD_INSN -> objects.field(frame, (FieldInsnNode) instruction);
            case AbstractInsnNode.TYPE_INSN -> objects.typed(frame, opcode, ((TypeInsnNode) instruction).desc);
            case AbstractInsnNode.MULTIANEWARRAY_INSN ->
                objects.nestedArray(frame, (MultiANewArrayInsnNode) instruction);
            case AbstractInsnNode.INVOKE_DYNAMIC_INSN -> {
                calls.invokeDynamic(frame, (InvokeDynamicInsnNode) instruction);
                return;
            }
            default -> {
                if (opcode >= IRETURN && opcode <= RETURN) {
                    leave(frame, opcode, floor);
                    return;
                }
                simple(frame, opcode);
            }
        }
        frame.pc++;
    }

    private void jump(Frame frame, AbstractInsnNode instruction) {
        if (instruction.getOpcode() == JSR) {
            throw new Unsupported("a subroutine of a class file older than Java 7");
        }
        int from = frame.pc;
        if (executed > LONG_SET_UP && run.mode == Execution.Mode.SET_UP && run.spawned.isEmpty()) {
            throw new Step.Cut();
        }
        frame.pc = Jumps.target(run, frame, instruction);
        if (frame.pc <= from && run.isDivisible() && isLong(frame)) {
            throw new Step.Cut();
        }
    }

    private boolean isLong(Frame frame) {
        return run.step().isLong()
                || executed > (frame.method.owner().origin() == GuestClass.Origin.USER ? LONG_STEP : LONG_LIBRARY_STEP);
    }

    private static void local(Frame frame, int opcode, int index) {
        if (opcode < ISTORE) {
            frame.push(frame.locals[index]);
        } else {
            frame.locals[index] = frame.pop();
        }
    }

    private void simple(Frame frame, int opcode) {
        if (opcode <= DCONST_1) {
            constant(frame, opcode);
        } else if (opcode <= SALOAD) {
            objects.loadElement(frame);
        } else if (opcode <= SASTORE) {
            objects.storeElement(frame);
        } else if (opcode <= SWAP) {
            shuffle(frame, opcode);
        } else if (opcode <= DCMPG) {
            Arithmetic.execute(run, frame, opcode);
        } else {
            HeapObject object = run.nonNull(frame.peek(0));
            switch (opcode) {
                case ARRAYLENGTH -> frame.replace(1, run.heap().length(object));
                case ATHROW -> throw run.raise(object);
                case MONITORENTER -> {
                    run.monitors().synchronize(object, frame.method);
                    frame.depth--;
                }
                default -> {
                    run.monitors().unlock(object);
                    frame.depth--;
                }
            }
        }
    }

    private static void constant(Frame frame, int opcode) {
        if (opcode >= DCONST_0) {
            frame.push((double) (opcode - DCONST_0));
        } else if (opcode >= FCONST_0) {
            frame.push((float) (opcode - FCONST_0));
        } else if (opcode >= LCONST_0) {
            frame.push((long) (opcode - LCONST_0));
        } else if (opcode >= ICONST_M1) {
            frame.push(opcode - ICONST_0);
        } else if (opcode == ACONST_NULL) {
            frame.push(Values.NULL);
        }
    }

    private static void shuffle(Frame frame, int opcode) {
        switch (opcode) {
            case POP -> frame.depth--;
            case POP2 -> frame.depth -= entries(frame, 0, 2);
            case SWAP -> {
                duplicate(frame, 1, 1);
                frame.depth--;
            }
            case DUP, DUP_X1, DUP_X2 -> duplicate(frame, 1, opcode - DUP);
            default -> duplicate(frame, 2, opcode - DUP2);
        }
    }

    /** Copies the top {@code words} of the stack to below the {@code skipped} words under them. */
    private static void duplicate(Frame frame, int words, int skipped) {
        int copied = entries(frame, 0, words);
        int moved = copied + entries(frame, copied, skipped);
        Object[] top = frame.peekAll(moved);
        frame.depth -= moved;
        for (int i = moved - copied; i < moved; i++) {
            frame.push(top[i]);
        }
        for (Object value : top) {
            frame.push(value);
        }
    }

    /** How many entries, from {@code below} the top downwards, make up so many of the JVM's {@code words}. */
    private static int entries(Frame frame, int below, int words) {
        int count = 0;
        for (int left = words; left > 0; count++) {
            left -= Values.isWide(frame.peek(below + count)) ? 2 : 1;
        }
        return count;
    }

    private void leave(Frame frame, int opcode, int floor) {
        if (frame.monitor instanceof HeapObject monitor) {
            run.monitors().unlock(monitor);
        }
        List<Frame> frames = run.thread.frames;
        result = opcode == RETURN ? Values.NULL : frame.pop();
        frames.remove(frames.size() - 1);
        if (frames.size() > floor
                && !(opcode == RETURN
                        && frame.method.owner().origin() == GuestClass.Origin.STAND_IN
                        && frame.method.equals(run.machine().initialisers().protocol()))) {
            Frame caller = run.thread.top();
            run.listener.returned(run, result);
            if (run.model().isWeak() && frame.method.name().equals("<init>")) {
                run.model().constructed(frame.method.owner(), caller);
            }
            if (opcode != RETURN) {
                caller.push(result);
            }
            if (!run.machine().watched.isEmpty()) {
                calls.reportReturn(caller, result);
            }
            caller.pc++;
        }
    }

    private void unwind(Thrown thrown, int floor) {
        GuestClass type = run.heap().typeOf(thrown.exception);
        List<Frame> frames = run.thread.frames;
        while (frames.size() > floor) {
            Frame frame = run.thread.top();
            for (Code.Handler handler : frame.code.handlers()) {
                String caught = handler.type();
                if (handler.covers(frame.pc) && (caught == null || type.extendsClass(caught))) {
                    frame.depth = 0;
                    frame.push(thrown.exception);
                    frame.pc = handler.target();
                    return;
                }
            }
            if (frame.monitor instanceof HeapObject monitor) {
                run.monitors().release(monitor);
            }
            frames.remove(frames.size() - 1);
        }
        throw thrown;
    }
}
