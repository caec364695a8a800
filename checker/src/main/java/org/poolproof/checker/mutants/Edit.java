package org.poolproof.checker.mutants;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;

/** One change to a class. Most are made by {@link CallEdits}. */
interface Edit {
    /** Makes the change, or throws {@link DoesNotApply}. */
    void applyTo(Workbench bench);

    /** Takes {@code volatile} off a field. */
    static Edit makePlain(String owner, String name) {
        return bench -> {
            FieldNode field = bench.edit(owner).fields.stream()
                    .filter(declared -> declared.name.equals(name) && (declared.access & Opcodes.ACC_VOLATILE) != 0)
                    .findFirst()
                    .orElseThrow(() -> new DoesNotApply(Targets.simpleName(owner) + " has no volatile field " + name));
            field.access &= ~Opcodes.ACC_VOLATILE;
        };
    }
}
