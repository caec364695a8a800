package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;

/**
 * The objects and classes of one path. They come from running the real initializers. What another thread could change
 * is unknown.
 */
final class SymbolicHeap {
    private static final String STRING = "java/lang/String";

    private final SymbolicMachine machine;
    private final Codebase program;
    private final Map<FieldNode, SymbolicValue> statics = new HashMap<>();
    private final Set<String> initialized = new HashSet<>();

    /** The unknowns up to this number may be found again through a static field. */
    int fixedUnknowns;

    SymbolicHeap(SymbolicMachine machine) {
        this.machine = machine;
        program = machine.program;
    }

    /** A string whose text is not kept. */
    static Instance string() {
        return new Instance(STRING);
    }

    /** Whether two such values may be one object without being one {@link Instance}. */
    static boolean hasNoIdentity(Instance object) {
        return object.isUnknown() || object.lambda != null || object.type.equals(STRING) || isClass(object);
    }

    static boolean isClass(Instance object) {
        return object.type.equals("java/lang/Class");
    }

    Instance dereference(SymbolicValue reference) {
        Instance object = (Instance) reference;
        if (object.equals(Instance.NULL)) {
            throw AbruptEnd.thrown("NullPointerException");
        }
        if (object.isUnknown()) {
            machine.mayThrow();
        }
        return object;
    }

    static SymbolicValue zero(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'L', '[' -> Instance.NULL;
            case 'J', 'D' -> Term.of(0, Long.SIZE);
            default -> Term.of(0);
        };
    }

    /** Whether there is one such object for the whole path, though it has not escaped. */
    boolean isFixed(Instance object) {
        SharedWord word = machine.word;
        return object.equals(Instance.NULL)
                || statics.containsValue(object)
                || (word != null && (word.isReachedBy(object) || object.equals(word.owner)));
    }

    /** Notes that other code may reach a value from now on. */
    void escape(Site site, SymbolicValue value) {
        if (!(value instanceof Instance object) || object.equals(Instance.NULL) || object.escaped) {
            return;
        }
        SharedWord word = machine.word;
        if (word != null && word.isReachedBy(object)) {
            word.givenAway = true;
            throw AbruptEnd.unfollowed("the word, which is given away,", site);
        }
        object.escaped = true;
        object.contents().forEach(held -> escape(site, held));
    }

    /** The constants of an enum, as its own initializer makes them. */
    List<Instance> constants(String type) {
        List<Instance> constants = new ArrayList<>();
        for (FieldNode field : program.type(type).fields) {
            if ((field.access & Opcodes.ACC_ENUM) != 0) {
                initialize(type);
                if (!(statics.get(field) instanceof Instance constant) || constant.isUnknown()) {
                    throw new Inconclusive(
                            "cannot follow the making of " + MethodBody.simpleName(type) + "." + field.name);
                }
                constants.add(constant);
            }
        }
        return constants;
    }

    /** Reads a field of {@code holder}, or a static one if that is null. */
    SymbolicValue read(Site site, @Nullable SymbolicValue holder) {
        FieldInsnNode access = (FieldInsnNode) site.instruction();
        FieldNode field = program.field(access);
        String declarer = program.declarer(access).name;
        SharedWord word = machine.word;
        if (holder == null && field.value != null && isFinal(field)) {
            use(declarer);
            return constant(site, field.value);
        }
        if (holder == null && (word == null || !Codebase.isJdk(declarer) || (field.access & Opcodes.ACC_ENUM) != 0)) {
            initialize(declarer);
        }
        if (word != null && word.isIn(field, holder)) {
            return word.readField(site, holder);
        }
        if (word != null && word.field.handles().contains(field)) {
            return word.handle;
        }
        Map<FieldNode, SymbolicValue> known = holder == null ? statics : dereference(holder).fields;
        if (!isFinal(field)) {
            return machine.unknown(site, "the mutable field " + access.name, Type.getType(field.desc));
        }
        SymbolicValue value = known.get(field);
        if (value == null) {
            value = machine.unknown(site, "the unset field " + access.name, Type.getType(field.desc));
            if (holder instanceof Instance object && object.isUnknown()) {
                known.put(field, value);
                fixedUnknowns = object.escaped ? machine.unknowns : fixedUnknowns;
            }
        }
        return value;
    }

    void write(Site site, @Nullable SymbolicValue holder, SymbolicValue value) {
        FieldInsnNode access = (FieldInsnNode) site.instruction();
        FieldNode field = program.field(access);
        SharedWord word = machine.word;
        if (holder == null) {
            initialize(program.declarer(access).name);
        }
        if (word != null && word.isIn(field, holder)) {
            word.writeField(site, holder, value);
            return;
        }
        Instance object = holder == null ? null : dereference(holder);
        if (!isFinal(field) || (object != null && object.isUnknown())) {
            // No path reads it back, so the store matters only for what it gives away.
            escape(site, value);
            return;
        }
        if ((field.access & Opcodes.ACC_ENUM) != 0) {
            dereference(value).constantName = access.name;
        }
        if ((object == null ? statics : object.fields).put(field, value) != null) {
            throw AbruptEnd.unfollowed("a second write to the final field " + access.name, site);
        }
        if (object == null
                && value instanceof Instance table
                && table.type.startsWith("[")
                && program.isTable(access)) {
            table.elements.forEach(element -> escape(site, element));
        } else if (object != null && !object.escaped && machine.word != null && object.equals(machine.word.owner)) {
            // What the owner's own fields hold is shared when the owner is, so a way back to it gives nothing away.
            object.escaped = true;
            escape(site, value);
            object.escaped = false;
        } else if (object == null || object.escaped || isMutable(value)) {
            escape(site, value);
        }
    }

    private static boolean isMutable(SymbolicValue value) {
        return value instanceof Instance object && !object.elements.isEmpty();
    }

    private static boolean isFinal(FieldNode field) {
        return (field.access & Opcodes.ACC_FINAL) != 0;
    }

    SymbolicValue constant(Site site, Object value) {
        if (value instanceof Integer number) {
            return Term.of(number);
        }
        if (value instanceof Long number) {
            return Term.of(number, Long.SIZE);
        }
        if (value instanceof Type type && type.getSort() == Type.OBJECT) {
            return new Instance("java/lang/Class");
        }
        if (value instanceof String) {
            return string();
        }
        if (value instanceof Number) {
            return machine.unknown(
                    site, "the constant " + value, value instanceof Double ? Type.DOUBLE_TYPE : Type.FLOAT_TYPE);
        }
        throw AbruptEnd.unfollowed("the constant " + value, site);
    }

    /** Initializes a class as a call or a {@code new} does. The JDK's own initializers are taken to succeed. */
    void use(String name) {
        if (!Codebase.isJdk(name)) {
            initialize(name);
        }
    }

    private void initialize(String name) {
        if (!initialized.add(name)) {
            return;
        }
        ClassNode type = program.type(name);

        try {
            if ((type.access & Opcodes.ACC_INTERFACE) == 0) {
                Stream.ofNullable(type.superName).forEach(this::use);
                type.interfaces.forEach(this::useIfItHasDefaults);
            }
            for (MethodBody code : program.methods(name)) {
                if (code.method.name.equals("<clinit>")) {
                    machine.run(code, List.of());
                    fixedUnknowns = machine.unknowns;
                }
            }
        } catch (AbruptEnd stop) {
            // No handler may take this for an exception: the class stays broken, and each later use throws too.
            throw stop.ending == Ending.THREW ? new AbruptEnd(Ending.THREW, "ExceptionInInitializerError") : stop;
        }
    }

    void useIfItHasDefaults(String name) {
        ClassNode type = program.type(name);
        type.interfaces.forEach(this::useIfItHasDefaults);
        if (type.methods.stream()
                .anyMatch(method -> (method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_STATIC)) == 0)) {
            use(name);
        }
    }
}
