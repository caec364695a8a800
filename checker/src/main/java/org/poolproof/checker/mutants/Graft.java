package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.poolproof.checker.mutants.CallEdits.Site;

/** Copies a method of {@link StandIns} into the class under change, where it takes the place of a call. */
final class Graft {
    private static final String STAND_INS = Type.getInternalName(StandIns.class);

    private Graft() {}

    /** Adds the stand-in to the site's class, and returns the code that calls it. */
    static InsnList call(String name, Site site) {
        MethodNode standIn = read(name, site.bench());
        standIn.access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC;
        for (AbstractInsnNode instruction : standIn.instructions) {
            if (instruction instanceof LineNumberNode number) {
                // A trace then points at the line of the real source that was changed.
                number.line = site.line();
            } else if (instruction instanceof MethodInsnNode call) {
                requireMember(site, call.owner, call.name, call.desc);
            } else if (instruction instanceof FieldInsnNode field) {
                requireMember(site, field.owner, field.name, field.desc);
            }
        }
        // Each copy of a finally block calls the same one.
        if (site.owner().methods.stream().noneMatch(method -> method.name.equals(name))) {
            site.owner().methods.add(standIn);
        }
        InsnList code = loadExtraArguments(standIn, site);
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, site.owner().name, name, standIn.desc));
        return code;
    }

    /** The stand-in, with each outline replaced by the real class. */
    private static MethodNode read(String name, Workbench bench) {
        ClassNode remapped = new ClassNode();
        bench.read(STAND_INS).accept(new ClassRemapper(remapped, new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String type) {
                return type.startsWith(STAND_INS + "$") ? realClassOf(type.substring(STAND_INS.length() + 1)) : type;
            }
        }));
        return remapped.methods.stream()
                .filter(method -> method.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new DoesNotApply("there is no stand-in called " + name));
    }

    private static String realClassOf(String outline) {
        return (outline.startsWith("Waiters") || outline.equals("Segment")
                        ? Targets.QUEUE_PACKAGE
                        : Targets.PROTOCOL_PACKAGE)
                + outline;
    }

    /** The verifier resolves no members, and a layer could mistake a linkage error for the fault's effect. */
    private static void requireMember(Site site, String owner, String name, String descriptor) {
        if (!Targets.isShipped(owner)) {
            return;
        }
        ClassNode real = site.bench().read(owner);
        boolean reachable = Stream.concat(
                        real.methods.stream()
                                .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                                .map(method -> method.access),
                        real.fields.stream()
                                .filter(field -> field.name.equals(name) && field.desc.equals(descriptor))
                                .map(field -> field.access))
                .anyMatch(access -> (access & Opcodes.ACC_PRIVATE) == 0 || owner.equals(site.owner().name));
        if (!reachable) {
            throw new DoesNotApply("the stand-in uses " + Targets.simpleName(owner) + "." + name
                    + ", which is gone, private or of another type");
        }
    }

    /** Loads, for each parameter past the call's own operands, the first of the caller's that has its type. */
    private static InsnList loadExtraArguments(MethodNode standIn, Site site) {
        List<Type> wanted = List.of(Type.getArgumentTypes(standIn.desc));
        List<Type> operands = site.operands();
        if (wanted.size() < operands.size()
                || !wanted.subList(0, operands.size()).equals(operands)
                || !Type.getReturnType(standIn.desc).equals(site.result())) {
            throw new DoesNotApply("the stand-in " + standIn.name + " does not fit the call of " + site.call().name);
        }
        InsnList code = new InsnList();
        wanted.subList(operands.size(), wanted.size())
                .forEach(type -> code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slotOf(type, site))));
        return code;
    }

    private static int slotOf(Type type, Site site) {
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(site.caller().desc)));
        if ((site.caller().access & Opcodes.ACC_STATIC) == 0) {
            parameters.add(0, Type.getObjectType(site.owner().name));
        }
        int position = parameters.indexOf(type);
        if (position < 0) {
            throw new DoesNotApply(site.caller().name + " has no parameter of type " + type.getClassName());
        }
        return parameters.subList(0, position).stream().mapToInt(Type::getSize).sum();
    }
}
