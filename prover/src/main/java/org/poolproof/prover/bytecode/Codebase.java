package org.poolproof.prover.bytecode;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.UsageException;
import org.poolproof.core.Ctl;
import org.poolproof.prover.obligation.Inconclusive;

/** The classes under proof, parsed once each. */
public final class Codebase {
    public static final String CORE = "org/poolproof/core/";
    public static final String ATOMIC_CTL = CORE + "AtomicCtl";
    public static final String ATOMIC_INT = "java/util/concurrent/atomic/AtomicInteger";
    public static final String ATOMIC_LONG = "java/util/concurrent/atomic/AtomicLong";
    public static final String SPEC = "org/poolproof/prover/spec/";

    /** The classes whose members are filled in from their namesakes in another class. */
    private static final Map<String, String> MIRRORS =
            Map.of(SPEC + "Ours", CORE + "Ctl", SPEC + "Jdk", "java/util/concurrent/ThreadPoolExecutor");

    private final ClassFiles files;
    private final List<Path> classPath;
    private final Map<String, ClassNode> types = new HashMap<>();
    private final Map<MethodNode, MethodBody> codes = new HashMap<>();
    private final Map<String, Set<String>> listings = new HashMap<>();
    private final Map<String, Set<ClassNode>> ancestries = new HashMap<>();
    private final Map<FieldInsnNode, FieldNode> fields = new HashMap<>();
    private final Map<FieldNode, Boolean> tables = new HashMap<>();

    public Codebase(ClassFiles files, List<Path> classPath) {
        this.files = files;
        this.classPath = classPath;
    }

    public byte @Nullable [] bytes(String name) {
        byte[] bytes = files.find(name);
        String source = MIRRORS.get(name);
        return bytes == null || source == null ? bytes : mirror(parse(name, bytes), type(source));
    }

    /** Loads the classes that are read here afresh, but for those whose files are replaced. */
    public ClassLoader loader(Map<String, byte[]> replaced) {
        Map<String, byte[]> all = new HashMap<>(replaced);
        MIRRORS.keySet().forEach(name -> all.computeIfAbsent(name, this::bytes));
        return files.loader(ClassLoader.getPlatformClassLoader(), all);
    }

    public ClassNode type(String name) {
        ClassNode type = types.get(name);
        if (type == null) {
            byte[] bytes;
            try {
                bytes = bytes(name);
            } catch (UsageException e) {
                throw new Inconclusive("cannot read the bytecode: " + e.getMessage());
            }
            if (bytes == null) {
                throw new Inconclusive("cannot find the class " + name.replace('/', '.'));
            }
            type = parse(name, bytes);
            types.put(name, type);
        }
        return type;
    }

    public boolean isFinal(String type) {
        return (type(type).access & Opcodes.ACC_FINAL) != 0;
    }

    public List<MethodBody> methods(String name) {
        ClassNode type = type(name);
        return type.methods.stream().map(method -> code(type, method)).toList();
    }

    /** The methods of a class and of its ancestors, but for the JDK's. */
    public List<MethodBody> ownMethods(String name) {
        return ancestry(name).stream()
                .filter(type -> !isJdk(type.name))
                .flatMap(type -> type.methods.stream().map(method -> code(type, method)))
                .toList();
    }

    /** The methods that may use the private members of a class. */
    public List<MethodBody> nestOf(ClassNode type) {
        ClassNode host = type.nestHostClass == null ? type : type(type.nestHostClass);
        return Stream.concat(
                        Stream.of(host.name),
                        Stream.ofNullable(host.nestMembers).flatMap(List::stream))
                .flatMap(name -> methods(name).stream())
                .toList();
    }

    public static boolean isJdk(String name) {
        return name.startsWith("java/")
                || (!name.startsWith("org/poolproof/")
                        && ClassLoader.getPlatformClassLoader().getResource(name + ".class") != null);
    }

    public static String packageOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    /** A class, its superclasses from the nearest, and then all their interfaces. */
    public Set<ClassNode> ancestry(String name) {
        Set<ClassNode> known = ancestries.get(name);
        if (known == null) {
            known = new LinkedHashSet<>();
            for (String at = name; at != null; at = type(at).superName) {
                if (!known.add(type(at))) {
                    throw new Inconclusive(name + " extends itself");
                }
            }
            for (ClassNode type : List.copyOf(known)) {
                for (String implemented : type.interfaces) {
                    known.addAll(ancestry(implemented));
                }
            }
            ancestries.put(name, known);
        }
        return known;
    }

    public boolean isSubtype(String name, String ancestor) {
        return ancestry(name).contains(type(ancestor));
    }

    /** The method that {@code owner} declares or inherits. Of several in interfaces, the most specific. */
    public MethodBody method(String owner, String name, String descriptor) {
        MethodBody found = null;
        for (ClassNode type : ancestry(owner)) {
            for (MethodNode method : type.methods) {
                if (method.name.equals(name) && method.desc.equals(descriptor)) {
                    if ((type.access & Opcodes.ACC_INTERFACE) == 0 || type.name.equals(owner)) {
                        return code(type, method);
                    }
                    boolean inherited = (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0;
                    if (inherited && (found == null || isSubtype(type.name, found.owner.name))) {
                        found = code(type, method);
                    }
                }
            }
        }
        if (found == null) {
            throw new Inconclusive("cannot find the method " + MethodBody.simpleName(owner) + "." + name + descriptor);
        }
        return found;
    }

    /** The class that declares the field which an instruction names. */
    public ClassNode declarer(FieldInsnNode access) {
        ClassNode found = declarer(access.owner, access);
        if (found == null) {
            throw new Inconclusive("cannot find the field " + MethodBody.simpleName(access.owner) + "." + access.name);
        }
        return found;
    }

    private @Nullable ClassNode declarer(String name, FieldInsnNode access) {
        ClassNode type = type(name);
        if (type.fields.stream().anyMatch(field -> names(access, field))) {
            return type;
        }
        return Stream.concat(type.interfaces.stream(), Stream.ofNullable(type.superName))
                .flatMap(parent -> Stream.ofNullable(declarer(parent, access)))
                .findFirst()
                .orElse(null);
    }

    public FieldNode field(FieldInsnNode access) {
        return fields.computeIfAbsent(
                access,
                unused -> declarer(access).fields.stream()
                        .filter(field -> names(access, field))
                        .findAny()
                        .orElseThrow());
    }

    /** Whether the field that an instruction names has any of these access flags. */
    public boolean isField(FieldInsnNode access, int flags) {
        return (field(access).access & flags) != 0;
    }

    /** Whether nothing changes the array in a static final field: it is the compiler's, or is private and only read. */
    public boolean isTable(FieldInsnNode store) {
        return isField(store, Opcodes.ACC_SYNTHETIC)
                || (isField(store, Opcodes.ACC_PRIVATE)
                        && tables.computeIfAbsent(field(store), table -> isOnlyRead(table, declarer(store))));
    }

    private boolean isOnlyRead(FieldNode array, ClassNode declarer) {
        Predicate<AbstractInsnNode> loads = at -> at instanceof FieldInsnNode load
                && load.getOpcode() == Opcodes.GETSTATIC
                && names(load, array)
                && field(load).equals(array);
        return nestOf(declarer).stream()
                .flatMap(code -> FieldFlow.usesIn(code, loads).stream())
                .map(use -> use.site().instruction().getOpcode())
                .allMatch(opcode ->
                        opcode == Opcodes.ARRAYLENGTH || (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD));
    }

    private static boolean names(FieldInsnNode access, FieldNode field) {
        return field.name.equals(access.name) && field.desc.equals(access.desc);
    }

    /** Every method of every class in core's packages, bundled or on the user's class path. */
    public List<MethodBody> core() {
        return classesUnder(CORE).stream()
                .flatMap(name -> methods(name).stream())
                .toList();
    }

    /** The classes in a package and below it, on the user's class path or beside core's. */
    public Set<String> classesUnder(String folder) {
        return listings.computeIfAbsent(folder, this::list);
    }

    private Set<String> list(String folder) {
        Set<String> names = new TreeSet<>();
        try {
            List<Path> entries = new ArrayList<>(classPath);
            entries.add(ClassFiles.locationOf(Ctl.class));
            for (Path entry : entries) {
                if (Files.isDirectory(entry)) {
                    list(entry, folder, names);
                } else {
                    try (FileSystem jar = FileSystems.newFileSystem(entry)) {
                        list(jar.getPath("/"), folder, names);
                    }
                }
            }
        } catch (IOException | ProviderNotFoundException e) {
            throw new Inconclusive("cannot list the classes under " + folder + ": " + e);
        }
        return names;
    }

    private static void list(Path root, String folder, Set<String> names) throws IOException {
        if (!Files.isDirectory(root.resolve(folder))) {
            return;
        }
        try (Stream<Path> tree = Files.walk(root.resolve(folder), FileVisitOption.FOLLOW_LINKS)) {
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
            throw new Inconclusive("cannot read the bytecode of " + name.replace('/', '.') + ": " + e);
        }
        return type;
    }

    private static byte[] mirror(ClassNode mirror, ClassNode source) {
        for (FieldNode field : mirror.fields) {
            field.access |= Opcodes.ACC_FINAL;
            field.value = source.fields.stream()
                    .filter(original -> original.name.equals(field.name) && original.value instanceof Integer)
                    .findAny()
                    .orElseThrow(() -> new Inconclusive(source.name + " has no int constant " + field.name))
                    .value;
        }
        for (MethodNode method : mirror.methods) {
            if ((method.access & Opcodes.ACC_NATIVE) != 0) {
                method.access &= ~Opcodes.ACC_NATIVE;
                source.methods.stream()
                        .filter(original -> original.name.equals(method.name) && original.desc.equals(method.desc))
                        .findAny()
                        .orElseThrow(() -> new Inconclusive(source.name + " has no method " + method.name))
                        .accept(method);
            }
        }
        ClassWriter writer = new ClassWriter(0);
        mirror.accept(writer);
        return writer.toByteArray();
    }
}
