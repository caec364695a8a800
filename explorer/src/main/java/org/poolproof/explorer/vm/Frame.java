package org.poolproof.explorer.vm;

import java.util.Arrays;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.poolproof.explorer.code.Code;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Values;

/** One call in progress. While it calls another method, {@link #pc} stays at that call, whose arguments are gone. */
public final class Frame {
    final GuestMethod method;
    final Code code;
    final Object[] locals;
    final Object[] stack;
    int depth;
    int pc;

    /** The kind of the indivisible call that this one is part of, or PLAIN. */
    GuestMethod.Kind kind = GuestMethod.Kind.PLAIN;

    /** What a synchronized method has locked. */
    Object monitor = Values.NULL;

    Frame(GuestMethod method) {
        this.method = method;
        code = method.code();
        locals = new Object[code.maxLocals()];
        Arrays.fill(locals, Values.NULL);
        stack = new Object[code.maxStack()];
    }

    Frame(GuestMethod method, Object[] arguments) {
        this(method);
        int local = 0;
        for (Object argument : arguments) {
            locals[local] = argument;
            local += Values.isWide(argument) ? 2 : 1;
        }
    }

    void push(Object value) {
        stack[depth++] = value;
    }

    Object pop() {
        return stack[--depth];
    }

    /** The entry {@code below} the top. An instruction that may end the step looks first, and pops when it is done. */
    public Object peek(int below) {
        return stack[depth - 1 - below];
    }

    Object[] peekAll(int count) {
        return Arrays.copyOfRange(stack, depth - count, depth);
    }

    void replace(int count, Object result) {
        depth -= count;
        push(result);
    }

    public GuestMethod method() {
        return method;
    }

    public GuestMethod.Kind kind() {
        return kind;
    }

    public int pc() {
        return pc;
    }

    public AbstractInsnNode instruction() {
        return code.at(pc);
    }

    /** Such as {@code Buffer.java:12}. */
    public String position() {
        return method.owner().sourceFile() + ":" + code.line(pc);
    }
}
