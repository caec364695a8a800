package org.poolproof.explorer.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.explorer.code.GuestClass.Origin;

/** Loads and links classes on demand. It holds no run-time state, so searches may share it, one at a time. */
public final class Classes {
    private static final String OBJECT = "java/lang/Object";
    private static final List<String> PRIMITIVES =
            List.of("boolean", "byte", "char", "short", "int", "long", "float", "double", "void");

    /** What the JVM keeps beside the declared fields, as name and descriptor in turn. */
    private static final Map<String, List<String>> HIDDEN_FIELDS = Map.of(
            "java/lang/Thread", List.of("$status", "I", "$ended", "Z", "$permit", "Z"),
            "java/time/Duration", List.of("$ofTheClock", "Z", "$total", "J"),
            "java/time/Instant", List.of("$ofTheClock", "Z", "$total", "J"),
            "java/lang/invoke/MethodHandle", List.of("$target", "L" + OBJECT + ";"));

    private final ClassFiles files;
    private final Library library;
    private final Map<String, GuestClass> loaded = new HashMap<>();
    private final Map<Object, GuestMethod> generated = new HashMap<>();
    private final GuestClass sealedArray;
    private final GuestClass unorderedArray;
    private int lambdas;

    public Classes(ClassFiles files, Library library) {
        this.files = files;
        this.library = library;
        sealedArray = array("[L" + OBJECT + ";");
        unorderedArray = array("[L" + OBJECT + ";");
    }

    public ClassFiles files() {
        return files;
    }

    public Library library() {
        return library;
    }

    /** The class or array type with this internal name, or the primitive type with this keyword. */
    public GuestClass named(String name) {
        GuestClass type = loaded.get(name);
        if (type == null) {
            type = name.charAt(0) == '[' ? array(name) : PRIMITIVES.contains(name) ? primitive(name) : read(name);
            loaded.put(name, type);
        }
        return type;
    }

    public GuestClass of(Type type) {
        return named(nameOf(type));
    }

    /** What {@link #named} takes for {@code type}. */
    public static String nameOf(Type type) {
        return type.getSort() >= Type.ARRAY ? type.getInternalName() : type.getClassName();
    }

    /** The inverse of {@link #nameOf}. */
    public static Type typeOf(String name) {
        int primitive = PRIMITIVES.indexOf(name);
        return primitive < 0 ? Type.getObjectType(name) : Type.getType("ZBCSIJFDV".substring(primitive, primitive + 1));
    }

    /** The classes that have been loaded so far. */
    public List<GuestClass> loaded() {
        return List.copyOf(loaded.values());
    }

    public GuestClass arrayOf(GuestClass component) {
        return named("[" + typeOf(component.name()).getDescriptor());
    }

    /** The type of an {@code Object[]} that is never written. */
    public GuestClass sealedArray() {
        return sealedArray;
    }

    /** The type of a sealed array whose order means nothing. */
    public GuestClass unorderedArray() {
        return unorderedArray;
    }

    /** A new class for the lambda made at {@code site}, whose fields are the captured values in order. */
    public GuestClass lambda(GuestClass host, InvokeDynamicInsnNode site) {
        GuestClass type =
                link(Lambdas.classFor(host.name() + "$$Lambda" + lambdas++, site), null, Origin.GENERATED, null);
        type.host = host;
        loaded.put(type.name(), type);
        return type;
    }

    /** A new class for the models of {@code real} that are made at one place; null if it has no model. */
    public @Nullable GuestClass modelOf(GuestClass real) {
        String model = library.models().get(real.name());
        if (model == null) {
            return null;
        }
        GuestClass site = link(header(real.name(), model), null, Origin.STAND_IN, null);
        site.standFor(real);
        return site;
    }

    /** The static method that {@code writer} gives, which is asked once for each {@code key}. */
    public GuestMethod generate(Object key, Supplier<MethodNode> writer) {
        GuestMethod method = generated.get(key);
        if (method == null) {
            ClassNode node = header("$Generated" + generated.size(), OBJECT);
            node.methods.add(writer.get());
            method = link(node, null, Origin.GENERATED, null)
                    .methods()
                    .iterator()
                    .next();
            generated.put(key, method);
        }
        return method;
    }

    /** The static method that replaces {@code method}, and takes any receiver first; null if there is none. */
    public @Nullable GuestMethod patchOf(GuestMethod method) {
        String patch = library.patches().get(method.owner().name());
        if (patch != null) {
            for (GuestMethod candidate : named(patch).methods()) {
                if (candidate.replaces(method)) {
                    return candidate;
                }
            }
        }
        return null;
    }

    private static ClassNode header(String name, @Nullable String superName) {
        ClassNode node = new ClassNode();
        node.name = name;
        node.superName = superName;
        node.access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_ABSTRACT;
        return node;
    }

    private GuestClass primitive(String keyword) {
        return link(header(keyword, null), null, Origin.GENERATED, null);
    }

    private GuestClass array(String name) {
        ClassNode node = header(name, OBJECT);
        node.interfaces = List.of("java/lang/Cloneable", "java/io/Serializable");
        Type element = Type.getType(name.substring(1));
        return link(node, null, Origin.GENERATED, element.getSort() >= Type.ARRAY ? of(element) : null);
    }

    private GuestClass read(String name) {
        byte[] bytes = files.find(name);
        if (bytes == null) {
            throw new MissingClass(name);
        }
        ClassNode node = new ClassNode();
        ClassReader reader;
        try {
            reader = new ClassReader(bytes);
            reader.accept(node, ClassReader.SKIP_CODE);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new Unsupported("the class " + name.replace('/', '.') + ", whose file is damaged or too new");
        }
        List<String> hidden = HIDDEN_FIELDS.getOrDefault(name, List.of());
        for (int i = 0; i < hidden.size(); i += 2) {
            node.visitField(Opcodes.ACC_VOLATILE, hidden.get(i), hidden.get(i + 1), null, null);
        }
        return link(node, reader, library.originOf(name), null);
    }

    private GuestClass link(ClassNode node, @Nullable ClassReader file, Origin origin, @Nullable GuestClass component) {
        List<GuestClass> interfaces = new ArrayList<>();
        for (String name : node.interfaces) {
            interfaces.add(named(name));
        }
        return new GuestClass(
                node, file, origin, node.superName == null ? null : named(node.superName), interfaces, component);
    }
}
