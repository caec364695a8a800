package org.poolproof.checker.explore.code;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** A linked class, interface or array type. */
public final class GuestClass {
    /** Where a class comes from. */
    public enum Origin {
        /** The code under check, or the JDK's. */
        CLASS_FILE,
        /** A stand-in for a library class. */
        MODEL,
        /** A scenario. */
        DRIVER,
        /** An array type, or the class behind a lambda. */
        GENERATED
    }

    private final String name;
    private final Origin origin;
    private final String sourceFile;
    private final @Nullable GuestClass parent;
    private final @Nullable GuestClass component;
    private final Set<GuestClass> supertypes = new LinkedHashSet<>();
    private final Map<String, GuestField> fields = new HashMap<>();
    private final List<GuestField> instanceFields = new ArrayList<>();
    private final List<GuestField> staticFields = new ArrayList<>();
    private final Map<String, GuestMethod> methods = new LinkedHashMap<>();
    private final Map<GuestMethod, GuestMethod> dispatched = new HashMap<>();

    GuestClass(
            ClassNode node,
            Origin origin,
            @Nullable GuestClass parent,
            List<GuestClass> interfaces,
            @Nullable GuestClass component) {
        this.name = node.name;
        this.origin = origin;
        this.sourceFile = node.sourceFile != null ? node.sourceFile : simpleName();
        this.parent = parent;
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

    /** The internal name, such as {@code java/lang/Object} or {@code [I}. */
    public String name() {
        return name;
    }

    public String simpleName() {
        int nested = name.lastIndexOf('$') + 1;
        boolean named = nested > 0 && nested < name.length() && Character.isLetter(name.charAt(nested));
        return isArray() ? "array" : name.substring(named ? nested : name.lastIndexOf('/') + 1);
    }

    public String packageName() {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    public Origin origin() {
        return origin;
    }

    public String sourceFile() {
        return sourceFile;
    }

    public @Nullable GuestClass parent() {
        return parent;
    }

    public boolean isArray() {
        return name.charAt(0) == '[';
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

    public Collection<GuestMethod> methods() {
        return methods.values();
    }

    public boolean isSubtypeOf(GuestClass other) {
        return supertypes.contains(other)
                || (component != null && other.component != null && component.isSubtypeOf(other.component));
    }

    /** The field that {@code fieldName} means in this class, declared here or inherited. */
    public GuestField field(String fieldName) {
        for (GuestClass type : supertypes) {
            GuestField field = type.fields.get(fieldName);
            if (field != null) {
                return field;
            }
        }
        throw new Unsupported("the field " + this + "." + fieldName + missing());
    }

    public @Nullable GuestMethod declared(String signature) {
        return methods.get(signature);
    }

    /** The method that {@code signature}, a name and a descriptor, means in this class. */
    public GuestMethod method(String signature) {
        GuestMethod found = null;
        for (GuestClass type : supertypes) {
            GuestMethod method = type.methods.get(signature);
            if (method != null && !type.isInterfaceOf(this)) {
                return method;
            }
            if (method != null && (type == this || method.isOverridable()) && isMoreSpecific(method, found)) {
                found = method;
            }
        }
        if (found == null) {
            throw new Unsupported("the call of " + this + "." + signature.replaceFirst("\\(.*", "") + missing());
        }
        return found;
    }

    /** The method that a virtual call of {@code declared} runs on an instance of this class. */
    public GuestMethod dispatch(GuestMethod declared) {
        return declared.isOverridable() ? dispatched.computeIfAbsent(declared, this::override) : declared;
    }

    private GuestMethod override(GuestMethod declared) {
        for (GuestClass type = this; type != null; type = type.parent) {
            GuestMethod method = type.methods.get(declared.signature());
            if (method != null && method.canOverride(declared)) {
                return method;
            }
        }
        return method(declared.signature());
    }

    private boolean isInterfaceOf(GuestClass subtype) {
        for (GuestClass type = subtype; type != null; type = type.parent) {
            if (type == this) {
                return false;
            }
        }
        return true;
    }

    private static boolean isMoreSpecific(GuestMethod method, @Nullable GuestMethod than) {
        return than == null
                || method.owner().isSubtypeOf(than.owner())
                || (!than.hasCode() && !than.owner().isSubtypeOf(method.owner()));
    }

    private String missing() {
        boolean modelled = supertypes.stream().anyMatch(type -> type.origin == Origin.MODEL);
        return modelled ? ", which has no model" : ", which does not exist";
    }

    @Override
    public String toString() {
        return name.replace('/', '.');
    }
}
