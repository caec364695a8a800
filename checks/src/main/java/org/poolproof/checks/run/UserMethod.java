package org.poolproof.checks.run;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** The overloads that a {@code CLASS#METHOD} names, read from class files. Each mistake is a {@link UsageException}. */
final class UserMethod {
    private final UserClass owner;
    private final MethodName name;
    private final List<MethodNode> overloads;

    UserMethod(String option, String text, ClassFiles files) {
        MethodName typed = MethodName.parse(option, text);
        owner = UserClass.find(option, typed.className(), files);
        name = new MethodName(owner.name(), typed.method());
        overloads = owner.methods().stream()
                .filter(method -> method.name.equals(typed.method()))
                .toList();
        if (overloads.isEmpty()) {
            String offered = owner.methods().stream()
                    .filter(UserClass::isPublicStatic)
                    .map(method -> method.name)
                    .distinct()
                    .limit(10)
                    .collect(Collectors.joining(", "));
            throw owner.mistake(name.className() + " declares no method '" + name.method() + "'"
                    + (offered.isEmpty() ? "" : "; its public static methods include " + offered));
        }
    }

    MethodName name() {
        return name;
    }

    /** The overload with the first of {@code parameterLists}, each a descriptor's bracketed part, that has one. */
    MethodNode taking(List<String> parameterLists, String inWords) {
        List<MethodNode> fitting = parameterLists.stream()
                .flatMap(parameters -> overloads.stream().filter(method -> method.desc.startsWith(parameters)))
                .toList();
        if (fitting.isEmpty()) {
            String taken = Stream.of(Type.getArgumentTypes(overloads.get(0).desc))
                    .map(Type::getClassName)
                    .collect(Collectors.joining(", ", "(", ")"));
            throw owner.mistake(name + " must take " + inWords + ", but takes " + taken);
        }
        return fitting.stream()
                .filter(UserClass::isPublicStatic)
                .findFirst()
                .orElseThrow(() -> owner.mistake(name + " must be public and static"));
    }

    UsageException returnsWrongType(MethodNode method, String expected) {
        return owner.mistake(name + " must return " + expected + ", but returns "
                + Type.getReturnType(method.desc).getClassName());
    }

    boolean returns(MethodNode method, Class<?> type) {
        Type returned = Type.getReturnType(method.desc);
        return returned.getSort() == Type.OBJECT
                && owner.isSubtype(returned.getInternalName(), Type.getInternalName(type));
    }
}
