package org.poolproof.checker.explore.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.poolproof.checker.explore.code.GuestClass.Origin;
import org.poolproof.checks.run.ClassFiles;

/** Loads and links classes on demand. It holds no run-time state, so searches may share it, one at a time. */
public final class Classes {
    private static final String OBJECT = "java/lang/Object";
    private static final String OWN_CODE = "org/poolproof/checker/explore/";

    /** Large classes whose methods are all natives here, so that their code need not be parsed. */
    private static final List<String> NEVER_INTERPRETED = List.of(
            "java/lang/Class",
            "java/lang/String",
            "java/lang/StringBuilder",
            "java/lang/AbstractStringBuilder",
            "java/lang/invoke/MethodHandles",
            "java/lang/invoke/MethodHandles$Lookup",
            "java/lang/invoke/VarHandle",
            "jdk/internal/misc/Unsafe");

    private final ClassFiles files;
    private final boolean ofAUser;
    private final Map<String, GuestClass> loaded = new HashMap<>();
    private final GuestClass sealedArray;
    private final GuestClass unorderedArray;
    private int lambdas;

    public Classes(ClassFiles files) {
        this(files, false);
    }

    /** {@code ofAUser} says whether they make up a user's pool, in which our default queue is a model. */
    public Classes(ClassFiles files, boolean ofAUser) {
        this.ofAUser = ofAUser;
        this.files = files;
        sealedArray = array("[L" + OBJECT + ";");
        unorderedArray = array("[L" + OBJECT + ";");
    }

    /** The class or array type with this internal name. */
    public GuestClass named(String name) {
        GuestClass type = loaded.get(name);
        if (type == null) {
            type = name.charAt(0) == '[' ? array(name) : read(name);
            loaded.put(name, type);
        }
        return type;
    }

    /** The classes that have been loaded so far. */
    public List<GuestClass> loaded() {
        return List.copyOf(loaded.values());
    }

    public GuestClass arrayOf(GuestClass component) {
        return named("[" + Type.getObjectType(component.name()).getDescriptor());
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
        GuestClass type = link(Lambdas.classFor(host.name() + "$$Lambda" + lambdas++, site), Origin.GENERATED, null);
        loaded.put(type.name(), type);
        return type;
    }

    private GuestClass array(String name) {
        ClassNode node = new ClassNode();
        node.name = name;
        node.superName = OBJECT;
        node.interfaces = List.of("java/lang/Cloneable", "java/io/Serializable");
        Type element = Type.getType(name.substring(1));
        return link(node, Origin.GENERATED, element.getSort() >= Type.ARRAY ? named(element.getInternalName()) : null);
    }

    private GuestClass read(String name) {
        String file = Models.fileOf(name, ofAUser);
        byte[] bytes = files.find(file);
        if (bytes == null) {
            throw new Unsupported("the class " + name.replace('/', '.') + ", which is not on the class path");
        }
        ClassNode node = new ClassNode();
        int skipped = NEVER_INTERPRETED.contains(name) ? ClassReader.SKIP_CODE : ClassReader.SKIP_FRAMES;
        boolean own = file.startsWith(OWN_CODE);
        try {
            new ClassReader(bytes).accept(own ? new ClassRemapper(node, new RealNames()) : node, skipped);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new Unsupported("the class " + name.replace('/', '.') + ", whose file is damaged or too new");
        }
        Origin origin = file.startsWith(Models.PACKAGE) ? Origin.MODEL : own ? Origin.DRIVER : Origin.CLASS_FILE;
        return link(node, origin, null);
    }

    private GuestClass link(ClassNode node, Origin origin, @Nullable GuestClass component) {
        List<GuestClass> interfaces = new ArrayList<>();
        for (String name : node.interfaces) {
            interfaces.add(named(name));
        }
        return new GuestClass(
                node, origin, node.superName == null ? null : named(node.superName), interfaces, component);
    }

    /** Makes a model and the class that it replaces one type. */
    private static final class RealNames extends Remapper {
        RealNames() {
            super(Opcodes.ASM9);
        }

        @Override
        public String map(String internalName) {
            return Models.runsAs(internalName);
        }
    }
}
