package org.poolproof.explorer.code;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A linked class, interface, array type or primitive type. */
public final class GuestClass {
    /** Where a class comes from. */
    public enum Origin {
        /** The class path: the code under check, and its libraries. */
        USER,
        JDK,
        /** A model or a patch. */
        STAND_IN,
        SCENARIO,
        /** An array type, a primitive type, or the code behind a lambda or another dynamic call. */
        GENERATED
    }

    private final ClassNode node;
    private final Origin origin;
    private final @Nullable GuestClass parent;
    private final List<GuestClass> interfaces;
    private final @Nullable GuestClass component;
    private final Set<GuestClass> supertypes = new LinkedHashSet<>();
    private final Map<String, GuestField> fields = new LinkedHashMap<>();
    private final List<GuestField> instanceFields = new ArrayList<>();
    private final List<GuestField> staticFields = new ArrayList<>();
    private final Map<String, GuestMethod> methods = new LinkedHashMap<>();
    private final Map<GuestMethod, GuestMethod> dispatched = new HashMap<>();
    private @Nullable GuestClass real;
    private boolean hasModel;

    /** Where the code of its methods is read from when it is first needed. */
    final @Nullable ClassReader file;

    /** The class that a lambda is written in. */
    @Nullable
    GuestClass host;

    GuestClass(
            ClassNode node,
            @Nullable ClassReader file,
            Origin origin,
            @Nullable GuestClass parent,
            List<GuestClass> interfaces,
            @Nullable GuestClass component) {
        this.node = node;
        this.file = file;
        this.origin = origin;
        this.parent = parent;
        this.interfaces = interfaces;
        this.component = component;
        for (GuestClass type = this; type != null; type = type.parent) {
            supertypes.add(type);
        }
        if (parent != null) {
            supertypes.addAll(parent.supertypes);
            instanceFields.addAll(parent.instanceFields);
        }
        interfaces.forEach(type -> supertypes.addAll(type.supertypes));
        for (FieldNode field : node.fields) {
            List<GuestField> layout = (field.access & Opcodes.ACC_STATIC) != 0 ? staticFields : instanceFields;
            GuestField linked = new GuestField(this, field.name, field.desc, field.access, layout.size(), field.value);
            layout.add(linked);
            fields.put(field.name, linked);
        }
        for (MethodNode method : node.methods) {
            methods.put(method.name + method.desc, new GuestMethod(this, method));
        }
    }

    void standFor(GuestClass modelled) {
        real = modelled;
        modelled.hasModel = true;
        supertypes.addAll(modelled.supertypes);
    }

    /** The internal name, such as {@code java/lang/Object} or {@code [I}. */
    public String name() {
        return node.name;
    }

    /** The class file's header and members, without code. */
    public ClassNode declaration() {
        return node;
    }

    public String simpleName() {
        String name = node.name;
        if (isArray() || host != null) {
            return isArray() ? "array" : "lambda";
        }
        for (InnerClassNode inner : node.innerClasses) {
            if (inner.name.equals(name) && inner.innerName != null) {
                return inner.innerName;
            }
        }
        return name.substring(Math.max(name.lastIndexOf('/'), real == null ? -1 : name.lastIndexOf('$')) + 1);
    }

    public String packageName() {
        return node.name.substring(0, Math.max(0, node.name.lastIndexOf('/')));
    }

    public Origin origin() {
        return origin;
    }

    /** The class that this one is written in, if it is a lambda's; otherwise itself. */
    public GuestClass source() {
        return host != null ? host : this;
    }

    public String sourceFile() {
        return node.sourceFile != null ? node.sourceFile : simpleName();
    }

    public @Nullable GuestClass parent() {
        return parent;
    }

    public boolean isArray() {
        return node.name.charAt(0) == '[';
    }

    public boolean isInterface() {
        return (node.access & Opcodes.ACC_INTERFACE) != 0;
    }

    public boolean isPrimitive() {
        return parent == null && origin == Origin.GENERATED;
    }

    /** Whether this is the class of the models that are made at one place. */
    public boolean isModel() {
        return real != null;
    }

    /** The class that the code takes an instance for. */
    public GuestClass apparent() {
        return real != null ? real : this;
    }

    /** Whether an instance of this class may be a model. */
    public boolean hasModel() {
        return hasModel;
    }

    /** The element type of an array of references; otherwise null. */
    public @Nullable GuestClass component() {
        return component;
    }

    public List<GuestField> instanceFields() {
        return instanceFields;
    }

    public List<GuestField> staticFields() {
        return staticFields;
    }

    public Collection<GuestField> declaredFields() {
        return fields.values();
    }

    public Collection<GuestMethod> methods() {
        return methods.values();
    }

    public boolean isSubtypeOf(GuestClass other) {
        return this == other
                || supertypes.contains(other)
                || (component != null && other.component != null && component.isSubtypeOf(other.component));
    }

    /** Whether this is the class with that internal name, or extends it. */
    public boolean extendsClass(String className) {
        return node.name.equals(className) || (parent != null && parent.extendsClass(className));
    }

    /** The field that {@code fieldName} means in this class, declared here or inherited; null if there is none. */
    public @Nullable GuestField findField(String fieldName) {
        GuestField field = fields.get(fieldName);
        for (int i = 0; field == null && i < interfaces.size(); i++) {
            field = interfaces.get(i).findField(fieldName);
        }
        return field != null || parent == null ? field : parent.findField(fieldName);
    }

    public GuestField field(String fieldName) {
        GuestField field = findField(fieldName);
        if (field == null) {
            throw new Unsupported("the field " + this + "." + fieldName + ", which does not exist");
        }
        return field;
    }

    public @Nullable GuestMethod declared(String signature) {
        return methods.get(signature);
    }

    /** The method that {@code signature}, a name and a descriptor, means in this class; null if there is none. */
    public @Nullable GuestMethod findMethod(String signature) {
        for (GuestClass type = this; type != null; type = type.parent) {
            GuestMethod method = type.methods.get(signature);
            if (method != null) {
                return method;
            }
        }
        GuestMethod found = null;
        for (GuestClass type : supertypes) {
            GuestMethod method = type.isInterface() ? type.methods.get(signature) : null;
            if (method != null && method.isOverridable() && isMoreSpecific(method, found)) {
                found = method;
            }
        }
        return found;
    }

    public GuestMethod method(String signature) {
        GuestMethod method = findMethod(signature);
        if (method == null) {
            throw new Unsupported(
                    "the call of " + this + "." + signature.replaceFirst("\\(.*", "") + ", which does not exist");
        }
        return method;
    }

    /**
     * The method that a virtual call of {@code declared} runs on an instance of this class. It is null if this is a
     * model, and the real class has code of its own there that the model has nothing for.
     */
    public @Nullable GuestMethod dispatch(GuestMethod declared) {
        if (real == null && !declared.isOverridable()) {
            return declared;
        }
        GuestMethod method = dispatched.get(declared);
        if (method == null) {
            method = real == null ? override(declared) : imitate(real, declared);
            dispatched.put(declared, method);
        }
        return method;
    }

    private @Nullable GuestMethod imitate(GuestClass modelled, GuestMethod declared) {
        GuestClass model = Objects.requireNonNull(parent);
        if (declared.owner().origin == Origin.STAND_IN) {
            return model.dispatch(declared);
        }
        GuestMethod own = declared.name().equals("<init>")
                ? model.declared(declared.signature())
                : model.findMethod(declared.signature());
        if (own != null && own.owner().origin == Origin.STAND_IN) {
            return own;
        }
        GuestMethod inherited = Objects.requireNonNull(modelled.dispatch(declared));
        return model.isSubtypeOf(inherited.owner()) ? inherited : null;
    }

    private GuestMethod override(GuestMethod declared) {
        for (GuestClass type = this; type != null; type = type.parent) {
            GuestMethod method = type.methods.get(declared.signature());
            if (method != null && type.overrides(method, declared)) {
                return method;
            }
        }
        return method(declared.signature());
    }

    /** A method that only its package sees is also overridden through an override that others see. */
    private boolean overrides(GuestMethod method, GuestMethod declared) {
        boolean overrides = method.canOverride(declared);
        for (GuestClass type = parent; !overrides && type != null; type = type.parent) {
            GuestMethod between = type.methods.get(declared.signature());
            overrides = between != null
                    && between != declared
                    && method.canOverride(between)
                    && type.overrides(between, declared);
        }
        return overrides;
    }

    private static boolean isMoreSpecific(GuestMethod method, @Nullable GuestMethod than) {
        return than == null
                || method.owner().isSubtypeOf(than.owner())
                || (!than.hasCode() && !than.owner().isSubtypeOf(method.owner()));
    }

    /** The types that the JVM initialises before this one, in order. */
    public List<GuestClass> initialisedBefore() {
        List<GuestClass> before = new ArrayList<>();
        if (parent != null && !isInterface()) {
            before.add(parent);
            addInterfacesWithBodies(before);
        }
        return before;
    }

    private void addInterfacesWithBodies(List<GuestClass> found) {
        for (GuestClass type : interfaces) {
            type.addInterfacesWithBodies(found);
            if (type.methods().stream().anyMatch(method -> method.hasCode() && !method.isStatic())) {
                found.add(type);
            }
        }
    }

    @Override
    public String toString() {
        return node.name.replace('/', '.');
    }
}
