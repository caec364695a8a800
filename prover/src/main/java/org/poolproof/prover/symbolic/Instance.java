package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.poolproof.prover.bytecode.Codebase;

/** An object or array of a symbolic run. Unless it is unknown, its identity is that of the object it stands for. */
public final class Instance implements SymbolicValue {
    public static final Instance NULL = new Instance("null");
    private static final String UNKNOWN = "unknown";

    public final String type;
    final Map<FieldNode, SymbolicValue> fields = new LinkedHashMap<>();

    /** The elements of an array, the values that a lambda captured, or the one value of an atomic. */
    final List<SymbolicValue> elements = new ArrayList<>();

    /** The name of an enum constant; otherwise empty. */
    public String constantName = "";

    /** Where this lambda was made, if it is one. */
    @Nullable
    InvokeDynamicInsnNode lambda;

    /** Whether code that is not followed may reach it, and so change its elements. */
    boolean escaped;

    Instance(String type) {
        this.type = type;
    }

    /** Stands for any object, or for null. */
    static Instance unknown() {
        return new Instance(UNKNOWN);
    }

    public boolean isUnknown() {
        return type.equals(UNKNOWN);
    }

    List<SymbolicValue> contents() {
        return Stream.concat(elements.stream(), fields.values().stream()).toList();
    }

    boolean isAtomic() {
        return type.equals(Codebase.ATOMIC_INT) || type.equals(Codebase.ATOMIC_LONG);
    }

    @Override
    public int getSize() {
        return 1;
    }
}
