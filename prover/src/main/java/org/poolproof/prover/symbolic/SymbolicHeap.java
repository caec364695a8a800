package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;

/**
 * The objects of one route. They come from running the real initializers. Only the word is shared and mutable: any
 * other field that another thread could change ends the route as unfollowed.
 */
final class SymbolicHeap {
    private static final String STRING = "java/lang/String";

    private final SymbolicMachine machine;
    private final Map<String, Map<String, Datum>> statics = new HashMap<>();
    private int initializing;
    private int changes;
    private boolean makingWord;
    private @Nullable Term initialWord;

    SymbolicHeap(SymbolicMachine machine) {
        this.machine = machine;
    }

    /** A string whose text is not kept. */
    static Instance string() {
        return new Instance(STRING);
    }

    static boolean isOpaque(Datum value) {
        return value instanceof Instance object && object.type.equals(STRING);
    }

    static Instance dereference(Datum reference) {
        if (reference.equals(Instance.NULL)) {
            throw Stop.thrown("NullPointerException");
        }
        return (Instance) reference;
    }

    static Datum zero(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'L', '[' -> Instance.NULL;
            case 'J', 'D' -> Term.of(0, Long.SIZE);
            default -> Term.of(0);
        };
    }

    /** The number of stores that the method under proof has made. */
    int changes() {
        return changes;
    }

    void noteChange() {
        if (initializing == 0) {
            changes++;
        }
    }

    /** Runs the real constructor of {@code AtomicCtl}. */
    Instance makeAtomicCtl() {
        Instance ctl = new Instance(Codebase.ATOMIC_CTL);
        staticsOf(Codebase.ATOMIC_CTL);
        initializing++;
        makingWord = true;
        machine.run(machine.program.method(Codebase.ATOMIC_CTL, "<init>", "()V"), List.of(ctl));
        makingWord = false;
        initializing--;
        return ctl;
    }

    Term initialWord() {
        if (initialWord == null) {
            throw new Undecided("the constructor of AtomicCtl makes no AtomicInteger");
        }
        return initialWord;
    }

    Datum callWord(Site site, String name, Instance atomic, List<Datum> arguments) {
        boolean constructs = name.equals("<init>");
        if (constructs != makingWord || (constructs && initialWord != null)) {
            throw Stop.unfollowed("this use of " + MethodBody.simpleName(atomic.type), site);
        }
        if (constructs) {
            initialWord = arguments.isEmpty() ? Term.of(0) : (Term) arguments.get(0);
            return Instance.NULL;
        }
        if (!arguments.stream().allMatch(Term.class::isInstance)) {
            throw Stop.unfollowed("AtomicInteger." + name, site);
        }
        return machine.word.call(
                site, name, arguments.stream().map(Term.class::cast).toList());
    }

    /** The constants of an enum, as its own initializer makes them. */
    List<Instance> constants(String type) {
        List<Instance> constants = new ArrayList<>();
        for (FieldNode field : machine.program.type(type).fields) {
            if ((field.access & Opcodes.ACC_ENUM) != 0 && staticsOf(type).get(field.name) instanceof Instance value) {
                constants.add(value);
            }
        }
        return constants;
    }

    /** Reads a field of {@code holder}, or a static one if that is null. */
    Datum read(Site site, @Nullable Datum holder) {
        FieldInsnNode access = (FieldInsnNode) site.instruction();
        FieldNode field = unchanging(site, access);
        if (holder == null && field.value != null) {
            return constant(site, field.value);
        }
        Datum value = (holder == null ? staticsOf(access.owner) : dereference(holder).fields).get(access.name);
        if (value == null) {
            throw Stop.unfollowed("the unset field " + access.name, site);
        }
        return value;
    }

    void write(Site site, @Nullable Datum holder, Datum value) {
        FieldInsnNode access = (FieldInsnNode) site.instruction();
        if ((unchanging(site, access).access & Opcodes.ACC_ENUM) != 0) {
            dereference(value).constantName = access.name;
        }
        Map<String, Datum> fields = holder == null ? staticsOf(access.owner) : dereference(holder).fields;
        if (fields.put(access.name, value) != null) {
            throw Stop.unfollowed("a second write to a field called " + access.name, site);
        }
        noteChange();
    }

    static Datum constant(Site site, Object value) {
        if (value instanceof Integer number) {
            return Term.of(number);
        }
        if (value instanceof Long number) {
            return Term.of(number, Long.SIZE);
        }
        if (value instanceof String) {
            return string();
        }
        throw Stop.unfollowed("the constant " + value, site);
    }

    private FieldNode unchanging(Site site, FieldInsnNode access) {
        FieldNode field = machine.program.field(access);
        // The compiler's own tables, of an enum's values or for a switch on one, are never changed.
        boolean openArray = field.desc.startsWith("[") && (field.access & Opcodes.ACC_SYNTHETIC) == 0;
        if ((field.access & Opcodes.ACC_FINAL) == 0 || openArray) {
            throw Stop.unfollowed("the mutable field " + MethodBody.simpleName(access.owner) + "." + access.name, site);
        }
        return field;
    }

    private Map<String, Datum> staticsOf(String type) {
        Map<String, Datum> fields = statics.get(type);
        if (fields == null) {
            fields = new HashMap<>();
            statics.put(type, fields);
            initializing++;
            for (MethodBody code : machine.program.methods(machine.program.type(type))) {
                if (code.method.name.equals("<clinit>")) {
                    machine.run(code, List.of());
                }
            }
            initializing--;
        }
        return fields;
    }
}
