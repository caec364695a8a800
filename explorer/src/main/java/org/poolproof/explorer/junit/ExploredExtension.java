package org.poolproof.explorer.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;

/** Hands a test marked {@link Explored} to the explorer, and keeps it from running on this JVM. */
final class ExploredExtension implements InvocationInterceptor {
    private static final String NO_EXTENSIONS =
            "The test's extensions were not explored, so no field that they set was.";

    @Override
    public void interceptBeforeEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        invocation.skip();
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        invocation.skip();
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        invocation.skip();
        Explored options = AnnotationSupport.findAnnotation(call.getExecutable(), Explored.class)
                .orElseThrow();
        List<Class<?>> nest = context.getRequiredTestInstances().getAllInstances().stream()
                .<Class<?>>map(Object::getClass)
                .toList();
        List<Method> methods = new ArrayList<>();
        nest.forEach(type -> methods.addAll(marked(type, BeforeAll.class, HierarchyTraversalMode.TOP_DOWN)));
        nest.forEach(type -> methods.addAll(marked(type, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN)));
        methods.add(call.getExecutable());
        int after = methods.size();
        nest.forEach(type -> methods.addAll(after, marked(type, AfterEach.class, HierarchyTraversalMode.BOTTOM_UP)));
        Explorer explorer = Explorer.of(context.getRequiredTestClass(), methods)
                .maxStates(options.maxStates())
                .timeLimit(Duration.ofSeconds(options.seconds()))
                .without(options.without())
                .silence(options.silence());
        explorer = options.sequentiallyConsistent() ? explorer.sequentiallyConsistent() : explorer;
        explorer = options.raceFree() ? explorer.raceFree() : explorer;
        Result result = (options.models() ? explorer : explorer.withoutModels()).check();
        result.notes().forEach(note -> context.publishReportEntry("note", note));
        if (nest.stream().anyMatch(ExploredExtension::hasExtensions)) {
            System.out.println("          note: " + NO_EXTENSIONS);
            context.publishReportEntry("note", NO_EXTENSIONS);
        }
        SortedSet<String> expected = new TreeSet<>(List.of(options.outcomes()));
        if (!expected.isEmpty() && !expected.equals(result.outcomes())) {
            throw new AssertionError(
                    "expected the outcomes " + quoted(expected) + ", but they are " + quoted(result.outcomes()));
        }
    }

    private static boolean hasExtensions(Class<?> type) {
        return !AnnotationSupport.findRepeatableAnnotations(type, ExtendWith.class)
                        .isEmpty()
                || !AnnotationSupport.findAnnotatedFields(type, RegisterExtension.class)
                        .isEmpty();
    }

    private static List<Method> marked(
            Class<?> type, Class<? extends Annotation> annotation, HierarchyTraversalMode order) {
        return AnnotationSupport.findAnnotatedMethods(type, annotation, order);
    }

    private static String quoted(Set<String> outcomes) {
        return outcomes.stream().map(outcome -> '"' + outcome + '"').collect(Collectors.joining(", ", "{", "}"));
    }
}
