package org.poolproof.explorer.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.UsageException;
import org.poolproof.checks.run.UserClass;
import org.poolproof.explorer.driver.StressActors;

/** A jcstress test, read from its class file. */
public final class StressTest {
    private static final String ANNOTATIONS = "Lorg/openjdk/jcstress/annotations/";

    /** {@code id} is a regular expression; an empty one stands for whatever no other matches. */
    private record Declared(Pattern id, String expect, String description) {}

    private final ClassFiles files;
    private final ClassNode node;
    private final List<Declared> declared = new ArrayList<>();
    private final StressActors actors;

    private StressTest(ClassFiles files, ClassNode node) {
        this.files = files;
        this.node = node;
        declare(node);
        actors = findActors();
    }

    /** The test that {@code className}, an internal name, is, and those nested in it. */
    public static List<StressTest> in(String className, ClassFiles files) {
        ClassNode node = read(className, files);
        List<StressTest> tests = new ArrayList<>();
        if (annotation(node.visibleAnnotations, node.invisibleAnnotations, "JCStressTest") != null) {
            tests.add(new StressTest(files, node));
        }
        node.innerClasses.stream()
                .filter(inner -> className.equals(inner.outerName))
                .map(inner -> inner.name)
                .sorted()
                .forEach(inner -> tests.addAll(in(inner, files)));
        return tests;
    }

    public String name() {
        return node.name.replace('/', '.');
    }

    public StressActors actors() {
        return actors;
    }

    /** As jcstress grades: by the very text, or else by the first expression that matches, or else by the default. */
    Check.Outcome grade(String id) {
        Optional<Declared> found = first(each -> each.id.pattern().equals(id))
                .or(() -> first(each -> each.id.matcher(id).matches()))
                .or(() -> first(each -> each.id.pattern().isEmpty()));
        String grade = switch (found.map(Declared::expect).orElse("")) {
            case "ACCEPTABLE" -> "acceptable";
            case "ACCEPTABLE_INTERESTING" -> "interesting";
            case "FORBIDDEN" -> "forbidden";
            default -> "undeclared";
        };
        return new Check.Outcome(
                id,
                grade.equals("acceptable") || grade.equals("interesting"),
                0,
                found.map(Declared::description).orElse(""),
                grade);
    }

    private Optional<Declared> first(Predicate<Declared> test) {
        return declared.stream().filter(test).findFirst();
    }

    private void declare(ClassNode type) {
        AnnotationNode one = annotation(type, "Outcome");
        AnnotationNode several = annotation(type, "Outcome$Outcomes");
        for (Object outcome : several != null
                ? (List<?>) value(several, "value", List.of())
                : one != null ? List.of(one) : List.of()) {
            AnnotationNode each = (AnnotationNode) outcome;
            for (Object id : (List<?>) value(each, "id", List.of(""))) {
                declared.add(new Declared(
                        pattern((String) id), ((String[]) value(each, "expect", new String[2]))[1], (String)
                                value(each, "desc", "")));
            }
        }
        AnnotationNode meta = annotation(type, "JCStressMeta");
        if (meta != null) {
            declare(read(((Type) value(meta, "value", "")).getInternalName(), files));
        } else if (one == null && several == null && !type.superName.startsWith("java/")) {
            declare(read(type.superName, files));
        }
    }

    private static Pattern pattern(String id) {
        try {
            return Pattern.compile(id);
        } catch (PatternSyntaxException e) {
            return Pattern.compile(id, Pattern.LITERAL);
        }
    }

    private StressActors findActors() {
        List<String> names = new ArrayList<>();
        String last = null;
        String state = name();
        String result = null;
        for (ClassNode type = node; ; type = read(type.superName, files)) {
            for (MethodNode method : type.methods) {
                boolean acts = annotation(method.visibleAnnotations, method.invisibleAnnotations, "Actor") != null;
                boolean ends = Stream.of("Arbiter", "Signal")
                        .anyMatch(role ->
                                annotation(method.visibleAnnotations, method.invisibleAnnotations, role) != null);
                if (acts && !names.contains(method.name)) {
                    names.add(method.name);
                }
                last = ends && last == null ? method.name : last;
                for (Type parameter : acts || ends ? Type.getArgumentTypes(method.desc) : new Type[0]) {
                    ClassNode taken = read(parameter.getInternalName(), files);
                    result = annotation(taken, "Result") != null ? parameter.getClassName() : result;
                    state = annotation(taken, "Result") == null && !taken.name.equals("java/lang/Thread")
                            ? parameter.getClassName()
                            : state;
                }
            }
            if (type.superName.startsWith("java/")) {
                break;
            }
        }
        boolean terminates =
                value(Objects.requireNonNull(annotation(node, "JCStressTest")), "value", "") instanceof String[] mode
                        && mode[1].equals("Termination");
        if (names.isEmpty() || (terminates ? names.size() > 1 || last == null : result == null)) {
            throw new UsageException("--jcstress: " + name() + " needs "
                    + (terminates ? "one @Actor and one @Signal" : "an @Actor, and a parameter for its result"));
        }
        return new StressActors(name(), state, terminates ? null : result, names, last, List.of());
    }

    private static ClassNode read(String className, ClassFiles files) {
        return UserClass.declarations("--jcstress", className, files);
    }

    private static @Nullable AnnotationNode annotation(ClassNode type, String name) {
        return annotation(type.visibleAnnotations, type.invisibleAnnotations, name);
    }

    private static @Nullable AnnotationNode annotation(
            @Nullable List<AnnotationNode> visible, @Nullable List<AnnotationNode> invisible, String name) {
        return Stream.of(visible, invisible)
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .filter(each -> each.desc.equals(ANNOTATIONS + name + ";"))
                .findFirst()
                .orElse(null);
    }

    private static Object value(AnnotationNode annotation, String name, Object otherwise) {
        for (int i = 0; annotation.values != null && i < annotation.values.size(); i += 2) {
            if (annotation.values.get(i).equals(name)) {
                return annotation.values.get(i + 1);
            }
        }
        return otherwise;
    }
}
