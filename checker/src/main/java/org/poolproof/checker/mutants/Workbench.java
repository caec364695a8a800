package org.poolproof.checker.mutants;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.poolproof.checks.run.ClassFiles;

/** The classes that one fault's edits are changing. */
final class Workbench {
    private final ClassFiles files;
    private final Map<String, ClassNode> edited = new TreeMap<>();

    private Workbench(ClassFiles files) {
        this.files = files;
    }

    /** The class files that {@code edits} change, by internal name. */
    static Map<String, byte[]> apply(List<Edit> edits, ClassFiles files) {
        Workbench bench = new Workbench(files);
        edits.forEach(edit -> edit.applyTo(bench));
        Map<String, byte[]> changed = new TreeMap<>();
        bench.edited.forEach((name, node) -> {
            // No edit adds or moves a jump, so the stack map frames stay as they are.
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            node.accept(writer);
            changed.put(name, writer.toByteArray());
        });
        return changed;
    }

    ClassFiles files() {
        return files;
    }

    /** The class as the edits so far have left it. */
    ClassNode edit(String internalName) {
        return edited.computeIfAbsent(internalName, this::read);
    }

    /** A copy of the class as it was. */
    ClassNode read(String internalName) {
        return read(internalName, files);
    }

    static ClassNode read(String internalName, ClassFiles files) {
        byte[] bytes = files.find(internalName);
        if (bytes == null) {
            throw new DoesNotApply("there is no class " + internalName.replace('/', '.'));
        }
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, 0);
        return node;
    }
}
