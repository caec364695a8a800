package org.poolproof.explorer.code;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** The instructions of a method, numbered from 0, with what the interpreter has learned about each. */
public final class Code {
    /** Catches {@code type}, or everything if that is null, from {@code start} up to but not including {@code end}. */
    public record Handler(
            int start, int end, int target, @Nullable String type) {
        public boolean covers(int pc) {
            return start <= pc && pc < end;
        }
    }

    final MethodNode method;
    private final AbstractInsnNode[] instructions;
    private final int[] lines;
    private final IdentityHashMap<LabelNode, Integer> targets = new IdentityHashMap<>();
    private final List<Handler> handlers = new ArrayList<>();
    private final @Nullable Object[] links;
    private final boolean[] reached;
    private final boolean[] interpreted;
    private final int maxLocals;
    private final int maxStack;
    private BitSet @Nullable [] live;

    Code(MethodNode method) {
        this.method = method;
        List<AbstractInsnNode> real = new ArrayList<>();
        lines = new int[method.instructions.size()];
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LabelNode label) {
                targets.put(label, real.size());
            } else if (instruction instanceof LineNumberNode number) {
                line = number.line;
            } else if (instruction.getOpcode() >= 0) {
                lines[real.size()] = line;
                real.add(instruction);
            }
        }
        instructions = real.toArray(new AbstractInsnNode[0]);
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            handlers.add(new Handler(target(block.start), target(block.end), target(block.handler), block.type));
        }
        links = new Object[instructions.length];
        reached = new boolean[instructions.length];
        interpreted = new boolean[instructions.length];
        maxLocals = method.maxLocals;
        maxStack = method.maxStack;
    }

    public int size() {
        return instructions.length;
    }

    public AbstractInsnNode at(int pc) {
        return instructions[pc];
    }

    /** The source line, or 0 in a class compiled without lines. */
    public int line(int pc) {
        return lines[pc];
    }

    public int target(LabelNode label) {
        return Objects.requireNonNull(targets.get(label));
    }

    public List<Handler> handlers() {
        return handlers;
    }

    public int maxLocals() {
        return maxLocals;
    }

    public int maxStack() {
        return maxStack;
    }

    /** What the instruction's symbolic reference was resolved to, if it has been. */
    public @Nullable Object link(int pc) {
        return links[pc];
    }

    public <T> T link(int pc, T resolved) {
        links[pc] = resolved;
        return resolved;
    }

    /** {@code byAThread} is false for the judging of a state, and for an initialiser of the JDK's. */
    public void reach(int pc, boolean byAThread) {
        reached[pc] |= byAThread;
        interpreted[pc] = true;
    }

    public boolean wasInterpreted(int pc) {
        return interpreted[pc];
    }

    public boolean wasReached(int pc) {
        return reached[pc];
    }

    /** The locals that some path from {@code pc} reads before it writes them. The others cannot matter. */
    public BitSet liveLocals(int pc) {
        if (live == null) {
            live = Liveness.of(this);
        }
        return live[pc];
    }
}
