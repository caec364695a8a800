package org.poolproof.explorer.vm;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Values;

/** The instructions that make, test, read and write objects and arrays. */
final class ObjectInstructions implements Opcodes {
    /** The element descriptors of {@code NEWARRAY}, from {@code T_BOOLEAN} on. */
    private static final String PRIMITIVE_SORTS = "ZCFDBSIJ";

    private final Execution run;

    ObjectInstructions(Execution run) {
        this.run = run;
    }

    Object constant(Object value) {
        if (value instanceof Number) {
            return value;
        }
        if (value instanceof String text) {
            return run.constants().string(text);
        }
        if (value instanceof Type type && type.getSort() != Type.METHOD) {
            return run.constants().mirror(type.getInternalName());
        }
        throw new Unsupported("a method handle or a dynamic constant");
    }

    void field(Frame frame, FieldInsnNode instruction) {
        GuestField field = frame.code.link(frame.pc) instanceof GuestField linked
                ? linked
                : frame.code.link(
                        frame.pc, run.classes().named(instruction.owner).field(instruction.name));
        int slot = HeapObject.slotOf(field);
        switch (instruction.getOpcode()) {
            case GETSTATIC -> frame.push(run.memory().read(run.initialise(field.owner()), slot));
            case GETFIELD -> frame.replace(1, run.memory().read(run.nonNull(frame.peek(0)), slot));
            case PUTSTATIC -> {
                run.memory().write(run.initialise(field.owner()), slot, frame.peek(0));
                frame.depth--;
            }
            default -> {
                run.memory().write(run.nonNull(frame.peek(1)), slot, frame.peek(0));
                frame.depth -= 2;
            }
        }
    }

    void loadElement(Frame frame) {
        HeapObject array = run.nonNull(frame.peek(1));
        frame.replace(2, run.memory().read(array, run.elementSlot(array, frame.peek(0))));
    }

    void storeElement(Frame frame) {
        HeapObject array = run.nonNull(frame.peek(2));
        run.memory().writeChecked(array, run.elementSlot(array, frame.peek(1)), frame.peek(0));
        frame.depth -= 3;
    }

    void typed(Frame frame, int opcode, String name) {
        if (opcode != NEW && opcode != ANEWARRAY && Values.known(frame.peek(0)).equals(Values.NULL)) {
            frame.replace(1, opcode == INSTANCEOF ? (Object) 0 : Values.NULL);
            return;
        }
        GuestClass type = frame.code.link(frame.pc) instanceof GuestClass linked
                ? linked
                : frame.code.link(frame.pc, run.classes().named(name));
        if (name.equals("java/util/concurrent/ForkJoinWorkerThread")
                && frame.method.owner().origin() == GuestClass.Origin.USER) {
            run.machine().bodies().needWorkersOfTheCommonPool();
        }
        switch (opcode) {
            case NEW -> {
                GuestClass made = run.machine().bodies().made(run, frame, type);
                run.initialise(made);
                frame.push(run.heap().allocate(made));
            }
            case ANEWARRAY -> frame.push(newArray(run.classes().arrayOf(type), frame.pop()));
            case INSTANCEOF -> frame.push(Values.of(run.heap().isInstance((HeapObject) frame.pop(), type)));
            default -> {
                if (!run.heap().isInstance((HeapObject) frame.peek(0), type)) {
                    throw run.raise(
                            "java/lang/ClassCastException",
                            "class " + run.heap().typeOf((HeapObject) frame.peek(0)) + " cannot be cast to class "
                                    + type);
                }
            }
        }
    }

    void primitiveArray(Frame frame, int elementType) {
        frame.push(newArray(run.classes().named("[" + PRIMITIVE_SORTS.charAt(elementType - T_BOOLEAN)), frame.pop()));
    }

    void nestedArray(Frame frame, MultiANewArrayInsnNode instruction) {
        for (Object length : frame.peekAll(instruction.dims)) {
            checked(length);
        }
        frame.replace(instruction.dims, nestedArray(instruction.desc, frame.peekAll(instruction.dims), 0));
    }

    private HeapObject nestedArray(String descriptor, Object[] lengths, int level) {
        HeapObject array = newArray(run.classes().named(descriptor.substring(level)), lengths[level]);
        for (int i = 0; level + 1 < lengths.length && i < run.heap().length(array); i++) {
            run.memory().write(array, HeapObject.FIRST + i, nestedArray(descriptor, lengths, level + 1));
        }
        return array;
    }

    private HeapObject newArray(GuestClass type, Object length) {
        return run.heap().allocateArray(type, checked(length));
    }

    private int checked(Object length) {
        int size = run.known(length);
        if (size < 0) {
            throw run.raise("java/lang/NegativeArraySizeException", Integer.toString(size));
        }
        return size;
    }
}
