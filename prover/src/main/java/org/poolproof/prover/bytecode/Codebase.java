package org.poolproof.prover.bytecode;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.UsageException;
import org.poolproof.core.Ctl;

/** The classes under proof, parsed once each. */
public final class Codebase {
    public static final String CORE = "org/poolproof/core/";
    public static final String ATOMIC_CTL = CORE + "AtomicCtl";
    public static final String SPEC = "org/poolproof/prover/spec/";

    /** The classes whose members are filled in from their namesakes in another class. */
    private static final Map<String, String> MIRRORS =
            Map.of(SPEC + "Ours", CORE + "Ctl", SPEC + "Jdk", "java/util/concurrent/ThreadPoolExecutor");

    private final ClassFiles files;
    private final List<Path> classPath;
    private final Map<String, ClassNode> types = new HashMap<>();
    private final Map<MethodNode, MethodBody> codes = new HashMap<>();
    private @Nullable Set<String> coreNames;

    public Codebase(ClassFiles files, List<Path> classPath) {
        this.files = files;
        this.classPath = classPath;
    }

    public byte @Nullable [] bytes(String name) {
        byte[] bytes = files.find(name);
        String source = MIRRORS.get(name);
        return bytes == null || source == null ? bytes : mirror(parse(name, bytes), type(source));
    }

    public ClassNode type(String name) {
        ClassNode type = types.get(name);
        if (type == null) {
            byte[] bytes;
            try {
                bytes = bytes(name);
            } catch (UsageException e) {
                throw new Undecided("cannot read the bytecode: " + e.getMessage());
            }
            if (bytes == null) {
                throw new Undecided("cannot find the class " + name.replace('/', '.'));
            }
            type = parse(name, bytes);
            types.put(name, type);
        }
        return type;
    }

    public List<MethodBody> methods(ClassNode type) {
        return type.methods.stream().map(method -> code(type, method)).toList();
    }

    /** The method that {@code owner} declares or inherits from a class. */
    public MethodBody method(String owner, String name, String descriptor) {
        for (String at = owner; at != null; at = type(at).superName) {
            for (MethodNode method : type(at).methods) {
                if (method.name.equals(name) && method.desc.equals(descriptor)) {
                    return code(type(at), method);
                }
            }
        }
        throw new Undecided("cannot find the method " + MethodBody.simpleName(owner) + "." + name + descriptor);
    }

    public FieldNode field(FieldInsnNode access) {
        for (String at = access.owner; at != null; at = type(at).superName) {
            for (FieldNode field : type(at).fields) {
                if (field.name.equals(access.name)) {
                    return field;
                }
            }
        }
        throw new Undecided("cannot find the field " + MethodBody.simpleName(access.owner) + "." + access.name);
    }

    public boolean extendsClass(String name, String ancestor) {
        return name.equals(ancestor) || (type(name).superName != null && extendsClass(type(name).superName, ancestor));
    }

    /** Every method of every class in core's packages, bundled or on the user's class path. */
    public List<MethodBody> core() {
        if (coreNames == null) {
            coreNames = listCore();
        }
        return coreNames.stream().flatMap(name -> methods(type(name)).stream()).toList();
    }

    private Set<String> listCore() {
        Set<String> names = new TreeSet<>();
        try {
            List<Path> entries = new ArrayList<>(classPath);
            entries.add(Path.of(Ctl.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()));
            for (Path entry : entries) {
                if (Files.isDirectory(entry)) {
                    list(entry, names);
                } else {
                    try (FileSystem jar = FileSystems.newFileSystem(entry)) {
                        list(jar.getPath("/"), names);
                    }
                }
            }
        } catch (IOException | URISyntaxException | ProviderNotFoundException e) {
            throw new Undecided("cannot list the classes of core: " + e);
        }
        return names;
    }

    private static void list(Path root, Set<String> names) throws IOException {
        if (!Files.isDirectory(root.resolve(CORE))) {
            return;
        }
        try (Stream<Path> tree = Files.walk(root.resolve(CORE), FileVisitOption.FOLLOW_LINKS)) {
            tree.map(file -> root.relativize(file).toString().replace('\\', '/'))
                    .filter(file -> file.endsWith(".class"))
                    .forEach(file -> names.add(file.substring(0, file.lastIndexOf('.'))));
        }
    }

    private MethodBody code(ClassNode type, MethodNode method) {
        return codes.computeIfAbsent(method, unused -> new MethodBody(type, method));
    }

    private static ClassNode parse(String name, byte[] bytes) {
        ClassNode type = new ClassNode();
        try {
            new ClassReader(bytes).accept(type, 0);
        } catch (RuntimeException e) {
            throw new Undecided("cannot read the bytecode of " + name.replace('/', '.') + ": " + e);
        }
        return type;
    }

    private static byte[] mirror(ClassNode mirror, ClassNode source) {
        for (FieldNode field : mirror.fields) {
            field.access |= Opcodes.ACC_FINAL;
            field.value = source.fields.stream()
                    .filter(original -> original.name.equals(field.name) && original.value instanceof Integer)
                    .findAny()
                    .orElseThrow(() -> new Undecided(source.name + " has no int constant " + field.name))
                    .value;
        }
        for (MethodNode method : mirror.methods) {
            if ((method.access & Opcodes.ACC_NATIVE) != 0) {
                method.access &= ~Opcodes.ACC_NATIVE;
                source.methods.stream()
                        .filter(original -> original.name.equals(method.name) && original.desc.equals(method.desc))
                        .findAny()
                        .orElseThrow(() -> new Undecided(source.name + " has no method " + method.name))
                        .accept(method);
            }
        }
        ClassWriter writer = new ClassWriter(0);
        mirror.accept(writer);
        return writer.toByteArray();
    }
}
